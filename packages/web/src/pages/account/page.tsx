import type { ReactNode } from "react";
import { useApi } from "../../lib/api.ts";
import { words } from "../../lib/language.ts";
import { Page } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Browsers } from "./browsers.tsx";
import { LinkedAccounts } from "./linked-accounts.tsx";
import { Profile } from "./profile.tsx";
import { Readings } from "./readings.tsx";
import { SingleSignOn } from "./single-sign-on.tsx";
import { Tokens } from "./tokens.tsx";

const text = words({
  title: ["Account", "账户"],
  intro: ["Who you are here, and all that can act as you.", "你的个人资料，以及所有能以你的身份访问的途径。"],
});

export default function AccountPage(): ReactNode {
  const account = useApi("GET /api/me/account", {});
  return (
    <Page title={text.title} intro={text.intro}>
      <Loaded from={account}>
        {({ oidc, ...zones }) => (
          <>
            <Profile {...zones} />
            {oidc && <SingleSignOn {...oidc} />}
          </>
        )}
      </Loaded>
      <LinkedAccounts />
      <Browsers />
      <Tokens />
      <Readings />
    </Page>
  );
}
