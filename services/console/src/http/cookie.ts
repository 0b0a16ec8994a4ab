import { randomBytes } from "node:crypto";
import type { Store } from "@picofleet/store";
import { readFact, settleFact } from "@picofleet/store/console/login/facts";
import type { FastifyRequest } from "fastify";
import type { Surroundings } from "../routes/route.ts";
import { isOnHttps } from "./origin.ts";

/** A login's is the most that browsers allow: the database decides when it ends. */
const LIFE_SECONDS = { login: 400 * 86_400, oidc: 600 };
const SECURE_PREFIX = "__Host-";

type Purpose = keyof typeof LIFE_SECONDS;
type Site = Pick<Surroundings, "store" | "config">;

const suffixes = new WeakMap<Store, string>();

/** Cookies know no ports, so each installation has names of its own, which its replicas share. */
async function nameFor(store: Store, purpose: Purpose): Promise<string> {
  let suffix = suffixes.get(store);
  if (!suffix) {
    const fresh = randomBytes(4).toString("hex");
    suffix = await store.transaction(async (tx) => {
      await settleFact(tx, "cookie", fresh);
      return (await readFact(tx, "cookie")) ?? fresh;
    });
    suffixes.set(store, suffix);
  }
  return `picofleet-${purpose}-${suffix}`;
}

/** On HTTPS only the prefixed one counts, since a neighbouring subdomain can set any other. */
export async function readCookie(
  request: FastifyRequest,
  { store, config }: Site,
  purpose: Purpose,
): Promise<string | undefined> {
  if (!request.headers.cookie) return undefined;
  const name = await nameFor(store, purpose);
  return request.cookies[SECURE_PREFIX + name] ?? (isOnHttps(request, config) ? undefined : request.cookies[name]);
}

/** Without a value, it is removed. Browsers drop a secure cookie that comes over plain HTTP, as on a board at home. */
export async function writeCookie({ store, config, http }: Surroundings, purpose: Purpose, value = ""): Promise<void> {
  const { request, reply } = http();
  const secure = isOnHttps(request, config);
  const name = (secure ? SECURE_PREFIX : "") + (await nameFor(store, purpose));
  const maxAge = value ? LIFE_SECONDS[purpose] : 0;
  reply.setCookie(name, value, { secure, httpOnly: true, sameSite: "strict", path: "/", maxAge });
}
