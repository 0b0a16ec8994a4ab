import { type ComponentType, type ReactNode, useEffect, useState } from "react";

export type LoadPage = () => Promise<{ default: ComponentType }>;

const loaded = new WeakMap<LoadPage, ComponentType>();

/** In place of React's `lazy`, since Suspense holds content back for 300 ms once it has shown its fallback. */
export function OnDemand({ load, fallback }: { load: LoadPage; fallback?: ReactNode }): ReactNode {
  const [outcome, setOutcome] = useState<{ load: LoadPage; error?: unknown }>();
  useEffect(() => {
    // Another instance's import may have ended since this one rendered.
    if (loaded.has(load)) return setOutcome({ load });
    load().then(
      (page) => {
        loaded.set(load, page.default);
        setOutcome({ load });
      },
      (error: unknown) => setOutcome({ load, error }),
    );
  }, [load]);
  if (outcome?.load === load && outcome.error) throw outcome.error;
  const Content = loaded.get(load);
  return Content ? <Content /> : fallback;
}
