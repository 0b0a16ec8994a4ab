import { useEffect, useEffectEvent, useState } from "react";

/** Takes files that are dropped anywhere in the window. True while some are held over it. */
export function useDrop(onFiles: (files: File[]) => void): boolean {
  const [isOver, setOver] = useState(false);
  const take = useEffectEvent(onFiles);
  useEffect(() => {
    const listening = new AbortController();
    function handle(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") take([...event.dataTransfer.files]);
    }
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, handle, listening);
    return () => listening.abort();
  }, []);
  return isOver;
}
