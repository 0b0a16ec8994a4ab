import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { call } from "../../lib/api.ts";

const RETURN_TO = "return-to";

/** Sends the browser to the OIDC provider, and remembers the page that it left. */
export function useProvider(route: "POST /api/login/oidc" | "POST /api/me/oidc"): UseMutationResult<void, Error, void> {
  return useMutation({
    async mutationFn() {
      const { url } = await call(route);
      sessionStorage.setItem(RETURN_TO, location.pathname === "/login" ? "/" : location.pathname);
      location.assign(url);
    },
  });
}

/** With the origin in front, a path such as //example.com cannot lead elsewhere. */
export function pageLeft(): string {
  return location.origin + (sessionStorage.getItem(RETURN_TO) ?? "/");
}
