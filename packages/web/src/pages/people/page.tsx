import type { ReactNode } from "react";
import { Page } from "../../ui/page.tsx";

export default function PeoplePage(): ReactNode {
  return <Page title="People" />;
}
