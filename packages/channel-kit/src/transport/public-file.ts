// Apart from the rest, since the check of addresses loads a library.
import { fetchPublic, type Route, Unreachable } from "@picofleet/network/public";
import { messageOf, transferMs } from "@picofleet/protocol";
import { ChannelError, FileTooLarge } from "../channel.ts";

/** Downloads from an address that a sender may have chosen. Only a host that `isTrusted` admits may be private. */
export async function downloadPublic(
  address: string,
  maxBytes: number,
  signal: AbortSignal,
  options: Pick<Route, "isTrusted"> & { headers?: Record<string, string> },
): Promise<Buffer> {
  const limits = { maxBytes, mayCut: true, timeoutMs: transferMs(maxBytes), signal };
  const { url, status, body, isCut } = await fetchPublic(address, { ...options, ...limits }).catch((error: unknown) => {
    throw new ChannelError(
      error instanceof Unreachable && error.status < 500 ? "refused" : "unavailable",
      messageOf(error),
    );
  });
  if (status !== 200) {
    throw new ChannelError(
      status >= 500 || status === 429 ? "unavailable" : "refused",
      `${url.host} answered ${status}`,
    );
  }
  if (isCut) throw new FileTooLarge(maxBytes);
  return body;
}
