import type { ReactNode } from "react";
import { Page } from "../../ui/page.tsx";

export default function ChatPage(): ReactNode {
  return <Page title="Chat" />;
}
