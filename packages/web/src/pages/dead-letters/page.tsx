import type { ReactNode } from "react";
import { Page } from "../../ui/page.tsx";

export default function DeadLettersPage(): ReactNode {
  return <Page title="DeadLetters" />;
}
