// Changing the config file, and showing it without its secrets. Services that only read the config never load this.
export type { Source } from "../load.ts";
export { formatPath, type Path } from "../problems.ts";
export { type AccountField, accountFields } from "./account-fields.ts";
export { ConfigEditError, editConfigFile, readConfigFile, whyReadOnly } from "./file.ts";
export { HIDDEN, hiddenValues } from "./hide.ts";
export { parsePath } from "./keys.ts";
export { maskedText, unmaskedText } from "./mask.ts";
export { withoutValue, withValue } from "./text.ts";
export { typedValue, valueKind } from "./typed.ts";
export { fileValues, type Json, valueAt } from "./values.ts";
