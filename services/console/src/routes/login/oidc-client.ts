import { ApiError } from "@picofleet/api/calls";
import type { OidcSettings } from "@picofleet/config";
import { pooledFetch } from "@picofleet/network/fetch";
import { clip, messageOf } from "@picofleet/protocol";
import type { Logger } from "@picofleet/telemetry";
import { LRUCache } from "lru-cache";
import * as client from "openid-client";

const DEADLINE_SECONDS = 15;
const REDISCOVER_MS = 3_600_000;

/** What ties the provider's answer to the browser that asked. */
export interface Checks {
  state: string;
  nonce: string;
  verifier: string;
}

export type Claims = { sub: string } & Record<string, unknown>;

export class OidcClient {
  readonly #settings: OidcSettings;
  readonly #log: Logger;
  /** By origin: a provider's endpoints may be on several. */
  readonly #fetches = new LRUCache<string, ReturnType<typeof pooledFetch>>({
    max: 8,
    memoMethod: (origin) => pooledFetch(origin),
  });
  readonly #discovered = new LRUCache<string, client.Configuration>({
    max: 1,
    ttl: REDISCOVER_MS,
    fetchMethod: (issuer) => this.#discover(new URL(issuer)),
  });

  constructor(settings: OidcSettings, log: Logger) {
    this.#settings = settings;
    this.#log = log;
  }

  async begin(redirectUri: string): Promise<{ url: string; checks: Checks }> {
    const [state, nonce, verifier] = [client.randomState(), client.randomNonce(), client.randomPKCECodeVerifier()];
    try {
      const { href } = client.buildAuthorizationUrl(await this.#discovered.forceFetch(this.#settings.issuer), {
        ...{ state, nonce, redirect_uri: redirectUri },
        scope: [...new Set(["openid", ...this.#settings.scopes])].join(" "),
        code_challenge: await client.calculatePKCECodeChallenge(verifier),
        code_challenge_method: "S256",
      });
      return { url: href, checks: { state, nonce, verifier } };
    } catch (error) {
      throw this.#failure(error);
    }
  }

  async finish(returnedTo: URL, { state, nonce, verifier }: Checks): Promise<Claims> {
    const { issuer, allow_groups, groups_claim } = this.#settings;
    try {
      const provider = await this.#discovered.forceFetch(issuer);
      const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
      const tokens = await client.authorizationCodeGrant(provider, returnedTo, checks);
      // With a nonce to check, the library insists on an ID token.
      const claims = tokens.claims() as Claims;
      const hasEmail = "email_verified" in claims;
      const isWhole = hasEmail && (allow_groups.length === 0 || groups_claim in claims);
      if (isWhole || !provider.serverMetadata().userinfo_endpoint) return claims;
      const info = await client.fetchUserInfo(provider, tokens.access_token, claims.sub);
      // An address and the word that it is verified have to come from one source.
      const { email, email_verified } = hasEmail ? claims : info;
      return { ...info, ...claims, email, email_verified };
    } catch (error) {
      throw this.#failure(error);
    }
  }

  #discover(issuer: URL): Promise<client.Configuration> {
    const { client_id, client_secret } = this.#settings;
    return client.discovery(issuer, client_id, undefined, authenticationWith(client_secret?.reveal()), {
      timeout: DEADLINE_SECONDS,
      // The config allows plain HTTP only on loopback.
      execute: issuer.protocol === "http:" ? [client.allowInsecureRequests] : [],
      [client.customFetch]: (url, init) => this.#fetches.memo(new URL(url).origin)(url, init as RequestInit),
    });
  }

  /** The library's errors carry whole responses, tokens included, so only their words are logged. */
  #failure(error: unknown): ApiError {
    const { label } = this.#settings;
    const { error: code, error_description: why, cause } = error as Record<string, unknown>;
    if (code === "access_denied")
      return new ApiError(401, `${label} did not allow the login. Try again, or ask its admin.`);
    const reasons = [messageOf(error), cause instanceof Error && cause.message, code, why].filter(Boolean);
    this.#log.warn(`A login through console.oidc failed: ${clip(reasons.join(": "), 500)}`);
    const message = `The login with ${label} failed. Try again. If it keeps failing, the console's log says why.`;
    return new ApiError(code ? 401 : 424, message);
  }
}

/** Providers differ in how they decode a Basic header, so the secret goes in the body wherever that is offered. */
function authenticationWith(secret: string | undefined): client.ClientAuth {
  if (secret === undefined) return client.None();
  return (server, ...request) => {
    const takesBody = server.token_endpoint_auth_methods_supported?.includes("client_secret_post");
    return (takesBody ? client.ClientSecretPost : client.ClientSecretBasic)(secret)(server, ...request);
  };
}
