import type { ReactNode } from "react";
import { Page } from "../../ui/page.tsx";

export default function AuditPage(): ReactNode {
  return <Page title="Audit" />;
}
