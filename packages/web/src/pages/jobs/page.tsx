import type { ReactNode } from "react";
import { Page } from "../../ui/page.tsx";

export default function JobsPage(): ReactNode {
  return <Page title="Jobs" />;
}
