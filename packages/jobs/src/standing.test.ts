import { join } from "node:path";
import { parseConfig } from "@picofleet/config";
import { addIdentity, addWebPerson, openStore, unpairPerson } from "@picofleet/store";
import { attachOidc } from "@picofleet/store/console/login/oidc";
import { testLogger } from "@picofleet/testkit/log";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it, onTestFinished } from "vitest";
import { standingOf } from "./standing.ts";
import { isAllowedByOidc, oidcIdentity } from "./standing-oidc.ts";

const OIDC = { issuer: "https://id.example.com/", client_id: "app", allow_domains: ["work.example"] };

function configWith({ listed = [], oidc = undefined }) {
  const channels = { telegram: { token: "t", allow_from: listed } };
  const file = { model_list: { model_name: "a", model: "x/y" }, channels, console: { oidc } };
  return parseConfig(JSON.stringify(file), { file: "config.json", home: "/h", env: {} });
}

it("lets a job run until the last identity that admits its creator no longer does", async () => {
  const store = await openStore({ url: undefined, file: join(tempFolder(), "db") }, testLogger().log);
  onTestFinished(() => store.close());
  await store.transaction(async (tx) => {
    const personId = await addWebPerson(tx, "Ada", "member");
    await addIdentity(tx, "api", personId, personId);
    await addIdentity(tx, "telegram", "101", personId);
    const claims = { sub: "ada", email: "ada@work.example", email_verified: true };
    await attachOidc(tx, oidcIdentity(configWith({ oidc: OIDC }).console.oidc, claims), personId);
    const runs = async (settings: object) =>
      (await standingOf(tx, configWith(settings), { personId, agent: "main", action: "heartbeat" })).type === "allowed";

    expect(await runs({})).toBe(true);
    await unpairPerson(tx, "web", personId);
    expect(await runs({})).toBe(false);
    expect(await runs({ listed: ["101"] })).toBe(true);
    expect(await runs({ oidc: OIDC })).toBe(true);
    expect(await runs({ oidc: { ...OIDC, allow_domains: [] } })).toBe(false);
    expect(await runs({ oidc: { ...OIDC, issuer: "https://id.example.com/other" } })).toBe(false);
    await tx.runText("update identities set paired_at = paired_at - 31 * 86400000", []);
    const standing = () => standingOf(tx, configWith({ oidc: OIDC }), { personId, agent: "main", action: "heartbeat" });
    expect(await standing()).toMatchObject({ why: expect.stringContaining("every 30 days"), mayTell: true });
    expect(await runs({ oidc: { ...OIDC, confirm_days: 32 } })).toBe(true);
    await tx.runText("update people set removed_at = 1", []);
    expect(await standing()).toMatchObject({ type: "barred", mayTell: false });
    expect(await runs({ listed: ["101"], oidc: OIDC })).toBe(false);
  });
});

it.each([
  [true, { email: "Ada@Work.Example", email_verified: "true" }],
  [true, { email: "guest@example.com", email_verified: true }],
  [true, { roles: "staff@all" }],
  [false, { email: "ada@work.example" }],
  [false, { email: "ada@work.example", email_verified: "false" }],
  [false, { email: "ada@sub.work.example", email_verified: true }],
  [false, { email: "ada@wor\u212A.example", email_verified: true }],
  [false, { email: "group:staff@all", email_verified: true }],
  [false, { groups: ["staff@all"], roles: ["staff"] }],
])("allows by OIDC (%s) somebody with the claims %j", (isAllowed, claims) => {
  const lists = { allow_emails: "Guest@example.com", allow_groups: "staff@all", groups_claim: "roles" };
  const { oidc } = configWith({ oidc: { ...OIDC, ...lists } }).console;
  expect(isAllowedByOidc(oidcIdentity(oidc, { sub: "s", ...claims }), oidc)).toBe(isAllowed);
});
