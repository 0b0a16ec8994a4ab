// Calls a running console as its clients do.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { accepted, type Call, requestFor } from "@picofleet/api/calls";
import type { Role } from "@picofleet/protocol";

export type Person = Awaited<ReturnType<ReturnType<typeof consoleOf>["join"]>>;

export function consoleOf({ home }: { home: string }) {
  return consoleAt(() => JSON.parse(readFileSync(join(home, "console.json"), "utf8")));
}

/** The address is read at each call, since it changes with a restart. */
export function consoleAt(address: () => { url: string; token?: string }) {
  function clientWith(credentials: () => Record<string, string>) {
    /** Gives the response, whatever its status. */
    function send(route: string, input?: object, file?: Uint8Array | string) {
      const { path, method, headers, body } = requestFor(route as never, input, file !== undefined);
      return fetch(address().url + path, {
        method,
        headers: { ...headers, ...credentials() },
        body: file ?? body,
        redirect: "manual",
      });
    }
    const call = (async (route: string, input?: object) => (await accepted(await send(route, input))).json()) as Call;
    return { send, call };
  }

  const operator = clientWith(() => ({ authorization: `Bearer ${address().token}` }));
  const stranger = clientWith(() => ({}));

  /** Logs in with a one-time link, as a browser does. */
  async function follow(link: string) {
    const response = await accepted(await stranger.send("POST /api/login", { code: new URL(link).hash.slice(1) }));
    const cookie = response.headers.getSetCookie()[0]?.split(";")[0] ?? "";
    const client = clientWith(() => ({ cookie, origin: address().url }));
    return { ...client, ...(await client.call("GET /api/me")), cookie };
  }

  return {
    url: () => address().url,
    operator,
    stranger,
    follow,
    withHeaders: (headers: Record<string, string>) => clientWith(() => headers),
    withToken: (token: string) => clientWith(() => ({ authorization: `Bearer ${token}` })),
    /** A new person, who has accepted an invitation. */
    join: async (name: string, role: Role = "member") =>
      follow((await operator.call("POST /api/invitations", { name, role })).url),
  };
}
