import type { ReactNode } from "react";
import { Page } from "../../ui/page.tsx";

export default function TurnsPage(): ReactNode {
  return <Page title="Turns" />;
}
