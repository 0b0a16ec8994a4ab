// Writes the two files that are made from the schema.
import { writeFileSync } from "node:fs";
import { configJsonSchema } from "./src/json-schema.ts";
import { configReference } from "./src/reference.ts";

writeFileSync(new URL("config.schema.json", import.meta.url), JSON.stringify(configJsonSchema()));
writeFileSync(new URL("../../docs/config-keys.md", import.meta.url), configReference());
