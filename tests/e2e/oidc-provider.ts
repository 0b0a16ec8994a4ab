// A certified OpenID provider on loopback. Only its login form, which each deployment brings itself, is ours.
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { onTestFinished } from "vitest";

export const CLIENT = { client_id: "picofleet", client_secret: "a secret: with+signs" };

/** `accounts` has each subject's claims, and may be changed later. */
export async function startProvider(accounts: Record<string, object>) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${server.address().port}`;

  /** The app's address is known only once it runs. */
  function register(redirectUri: string) {
    const provider = new Provider(issuer, {
      clients: [{ ...CLIENT, redirect_uris: [redirectUri] }],
      ttl: { Interaction: 600, Grant: 600, Session: 600, AccessToken: 600, IdToken: 600 },
      pkce: { required: () => true },
      claims: { email: ["email", "email_verified"], profile: ["name", "groups"] },
      features: { devInteractions: { enabled: false } },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts[sub] }) }),
    });
    const serve = provider.callback();
    server.on("request", async (request, response) => {
      const { pathname, searchParams } = new URL(request.url, issuer);
      if (!pathname.startsWith("/interaction/")) return serve(request, response);
      const accountId = searchParams.get("as");
      if (!accountId) {
        const links = [...Object.keys(accounts), "Cancel"].map((sub) => `<a href="?as=${sub}">${sub}</a>`);
        return response.setHeader("content-type", "text/html").end(links.join(" "));
      }
      if (accountId === "Cancel") return provider.interactionFinished(request, response, { error: "access_denied" });
      const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
      grant.addOIDCScope("openid email profile");
      const result = { login: { accountId }, consent: { grantId: await grant.save() } };
      return provider.interactionFinished(request, response, result);
    });
  }

  /** Goes from `url` through the provider as a browser does, and gives the query that it is sent back with. */
  async function answer(url: string, subject: string) {
    const cookies: string[] = [];
    let at = new URL(url);
    while (at.origin === issuer) {
      if (at.pathname.startsWith("/interaction/")) at.searchParams.set("as", subject);
      const response = await fetch(at, { redirect: "manual", headers: { cookie: cookies.join("; ") } });
      if (!response.headers.has("location")) throw new Error(await response.text());
      cookies.unshift(...response.headers.getSetCookie().map((cookie) => cookie.split(";")[0]));
      at = new URL(response.headers.get("location"), at);
    }
    return at.search;
  }
  return { issuer, register, answer };
}
