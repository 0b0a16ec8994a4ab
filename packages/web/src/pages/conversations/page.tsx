import type { ReactNode } from "react";
import { Page } from "../../ui/page.tsx";

export default function ConversationsPage(): ReactNode {
  return <Page title="Conversations" />;
}
