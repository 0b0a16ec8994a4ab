import type { Role } from "@picofleet/protocol";
import type { Transaction } from "@picofleet/store";
import { audit } from "@picofleet/store/console/audit";
import { settleFact } from "@picofleet/store/console/login/facts";
import { addLogin, endLogin, listLogins } from "@picofleet/store/console/login/logins";
import { writeCookie } from "../../http/cookie.ts";
import { loggedIn } from "../../http/identify.ts";
import type { Surroundings } from "../route.ts";

const DAY_MS = 86_400_000;
/** Of one person. A further one logs out the one that was unused for longest. */
const MAX_BROWSERS = 20;

/** Use does not extend a login by OIDC, so that the provider is asked again. */
const LIVES = {
  link: { lastsMs: 30 * DAY_MS, slidesMs: 30 * DAY_MS },
  oidc: { lastsMs: 7 * DAY_MS, slidesMs: null },
};

/** `admit` says who it is, or throws. Its changes commit together with the login. */
export async function logBrowserIn(
  context: Surroundings,
  way: keyof typeof LIVES,
  admit: (tx: Transaction) => Promise<{ id: string; role: Role; source?: string | null }>,
): Promise<void> {
  const { request } = context.http();
  const name = await nameOf(request.headers["user-agent"]);
  const before = await loggedIn(request, context);
  const { secret } = await context.store.transaction(async (tx) => {
    const { id: personId, role, source = null } = await admit(tx);
    // Its cookie is about to be overwritten.
    if (before?.via === "browser" && before.loginId) await endLogin(tx, before.id, before.loginId);
    const others = await listLogins(tx, personId, "browser");
    for (const { id } of others.slice(MAX_BROWSERS - 1)) await endLogin(tx, personId, id);
    if (role === "owner") await settleFact(tx, "claimed", "yes");
    await audit(tx, personId, { action: "login.start", detail: { via: way } });
    return addLogin(tx, { personId, kind: "browser", name, source, ...LIVES[way] });
  });
  await writeCookie(context, "login", secret);
}

/** Such as "Firefox · Linux". Empty if it cannot be told. */
async function nameOf(userAgent = ""): Promise<string> {
  const { default: bowser } = await import("bowser");
  const { browser, os } = bowser.parse(userAgent.slice(0, 300) || "-");
  return [browser.name, os.name].filter(Boolean).join(" · ").slice(0, 60);
}
