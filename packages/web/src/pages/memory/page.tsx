import type { ReactNode } from "react";
import { Page } from "../../ui/page.tsx";

export default function MemoryPage(): ReactNode {
  return <Page title="Memory" />;
}
