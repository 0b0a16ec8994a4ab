// docs/cli.md lists these. It is read for `--help`, so it loads nothing else.
export const EXIT = { failed: 1, usage: 2, refused: 4, unreachable: 5, interrupted: 130 } as const;

const BY_HTTP_STATUS: Record<number, number> = {
  401: EXIT.refused,
  403: EXIT.refused,
  502: EXIT.unreachable,
  503: EXIT.unreachable,
};

/** For an error whose message is meant for the operator. One from the REST API has that answer's `status`. */
export function exitCodeOf(error: Error & { exitCode?: number; status?: number }): number {
  return error.exitCode ?? BY_HTTP_STATUS[error.status ?? 0] ?? EXIT.failed;
}
