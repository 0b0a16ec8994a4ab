import { OperatorError } from "@picofleet/protocol";
import { EXIT } from "./exit-codes.ts";

/** The command line itself is wrong, so running it again cannot help. */
export class UsageError extends OperatorError {
  readonly exitCode = EXIT.usage;
}

/** The user left a prompt with Ctrl-C or Ctrl-D. */
export class CancelledError extends OperatorError {
  readonly exitCode = EXIT.interrupted;
}
