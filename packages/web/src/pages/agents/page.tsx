import type { ReactNode } from "react";
import { Page } from "../../ui/page.tsx";

export default function AgentsPage(): ReactNode {
  return <Page title="Agents" />;
}
