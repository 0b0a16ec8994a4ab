import type { ReactNode } from "react";
import { useLocationProperty } from "wouter/use-browser-location";
import { Brand } from "../../shell/brand.tsx";
import { Preferences } from "../../shell/preferences.tsx";
import { Alone } from "../../ui/page.tsx";
import { FollowLink } from "./follow-link.tsx";
import styles from "./login.module.css";
import { OidcReturn } from "./oidc-return.tsx";
import { WaysIn } from "./ways-in.tsx";

export default function LoginPage(): ReactNode {
  const query = location.search;
  const hash = useLocationProperty(() => (location.pathname === "/login" ? location.hash : ""));
  // A link that is copied from a log or a chat often has a quote or a full stop after it.
  const code = /^#(\w+)/.exec(hash)?.[1];
  const isFromProvider = location.pathname === "/login" && new URLSearchParams(query).has("state");
  return (
    <Alone>
      <div className={styles.top}>
        <Brand />
        <Preferences />
      </div>
      <div className={styles.panel}>
        {code ? <FollowLink key={code} code={code} /> : isFromProvider ? <OidcReturn query={query} /> : <WaysIn />}
      </div>
    </Alone>
  );
}
