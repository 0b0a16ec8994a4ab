import type { ReactNode } from "react";
import { Page } from "../../ui/page.tsx";

export default function SettingsPage(): ReactNode {
  return <Page title="Settings" />;
}
