import type { Reply } from "@picofleet/protocol";
import type { Store } from "@picofleet/store";

/** The reply as it is sent. The database has only a hash of the code that this puts in. */
export async function withLoginLink(store: Store, reply: Reply): Promise<Reply> {
  const { link, markdown } = reply;
  if (!link) return reply;
  const { linkUrl, renewCode } = await import("@picofleet/store/console/login/links");
  const code = await store.transaction((tx) => renewCode(tx, link.id));
  return { ...reply, markdown: `${markdown}\n\n${linkUrl(link.origin, code)}` };
}
