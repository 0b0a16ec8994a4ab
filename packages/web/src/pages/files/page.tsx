import type { ReactNode } from "react";
import { Page } from "../../ui/page.tsx";

export default function FilesPage(): ReactNode {
  return <Page title="Files" />;
}
