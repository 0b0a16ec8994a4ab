/**
 * `process.exit` waits for V8's compiler threads, and for ever if one of them is waiting for a collection:
 * https://github.com/nodejs/node/issues/54918. After one, they have room to finish.
 */
export function exit(code: typeof process.exitCode = process.exitCode): never {
  globalThis.gc?.();
  process.exit(code);
}
