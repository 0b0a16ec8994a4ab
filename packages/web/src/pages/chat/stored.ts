import { useCallback, useMemo, useSyncExternalStore } from "react";
import { useMe } from "../../lib/me.ts";

type Update<Value> = (change: (value: Value) => Value) => void;

/** The browser sends it only to the other tabs. */
const EVENT = "storage";

function subscribe(listener: () => void): () => void {
  addEventListener(EVENT, listener);
  return () => removeEventListener(EVENT, listener);
}

/** For somebody who has had themselves erased. */
export function forgetStored(personId: string): void {
  for (const key of Object.keys(localStorage)) if (key.startsWith(`chat.${personId}.`)) localStorage.removeItem(key);
}

interface Stored<Value> {
  value: Value;
  read(): Value;
  update: Update<Value>;
}

/** State that outlasts a reload, and is the same in all of a person's tabs. `empty` has to be a constant. */
export function useStored<Value>(name: string, empty: Value): Stored<Value> {
  const key = `chat.${useMe().id}.${name}`;
  const json = useSyncExternalStore(subscribe, () => localStorage.getItem(key));
  const value = useMemo((): Value => (json === null ? empty : JSON.parse(json)), [json, empty]);
  const read = useCallback((): Value => JSON.parse(localStorage.getItem(key) ?? "null") ?? empty, [key, empty]);
  const update = useCallback<Update<Value>>(
    (change) => {
      const changed = JSON.stringify(change(read()));
      if (changed === JSON.stringify(empty)) localStorage.removeItem(key);
      else localStorage.setItem(key, changed);
      dispatchEvent(new Event(EVENT));
    },
    [key, empty, read],
  );
  return { value, read, update };
}
