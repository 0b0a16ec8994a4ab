import type { ReactNode } from "react";
import { Page } from "../../ui/page.tsx";

export default function SpendingPage(): ReactNode {
  return <Page title="Spending" />;
}
