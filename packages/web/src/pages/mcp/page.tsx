import type { ReactNode } from "react";
import { Page } from "../../ui/page.tsx";

export default function McpPage(): ReactNode {
  return <Page title="Mcp" />;
}
