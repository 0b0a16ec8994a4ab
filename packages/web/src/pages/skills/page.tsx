import type { ReactNode } from "react";
import { Page } from "../../ui/page.tsx";

export default function SkillsPage(): ReactNode {
  return <Page title="Skills" />;
}
