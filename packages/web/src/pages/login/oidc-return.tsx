import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef } from "react";
import { call } from "../../lib/api.ts";
import { Loading, Problem } from "../../ui/states.tsx";
import { pageLeft } from "./use-provider.ts";
import { WaysIn } from "./ways-in.tsx";

/** The provider's own redirect carries none of our cookies, which are strict, so the page passes its answer on. */
export function OidcReturn({ query }: { query: string }): ReactNode {
  const { mutate, error } = useMutation({
    mutationFn: () => call("POST /api/login/oidc/finish", { query }),
    onSuccess: () => location.replace(pageLeft()),
  });
  const isSent = useRef(false);
  useEffect(() => {
    if (!isSent.current) mutate();
    isSent.current = true;
  }, [mutate]);
  return error ? <WaysIn problem={<Problem error={error} />} /> : <Loading />;
}
