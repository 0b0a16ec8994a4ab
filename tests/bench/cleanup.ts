// What has to be undone, also after Ctrl-C.
const undos: (() => unknown)[] = [];

export const defer = (undo: () => unknown) => void undos.push(undo);

let undoing = Promise.resolve();

/** Newest first and one at a time, also if a signal comes meanwhile. */
export function undoTo(depth: number): Promise<void> {
  undoing = undoing.then(async () => {
    while (undos.length > depth) await Promise.resolve().then(undos.pop()).catch(console.error);
  });
  return undoing;
}

/** Undoes all that `work` has deferred, when it ends. */
export async function scoped<Result>(work: () => Promise<Result>): Promise<Result> {
  const depth = undos.length;
  try {
    return await work();
  } finally {
    await undoTo(depth);
  }
}
