// What each of the bus's three users may do. Channels face the internet and executors run the model's commands,
// so neither may read other chats, forge a reply, or speak as the owner.
import { CONSOLE_ACCOUNTS } from "./chat.ts";
import {
  activities,
  channelLogins,
  channelStates,
  deliveries,
  downloads,
  inboundSubject,
  LEASE_BUCKET,
  rollAnswers,
  rollCalls,
  toolSubjects,
  uploads,
  usbReports,
} from "./subjects.ts";

export const BUS_USERS = ["core", "channel", "executor"] as const;
export type BusUser = (typeof BUS_USERS)[number];

export interface Grant {
  allow: string[];
  deny: string[];
}

/** Answers come to a prefix of each user's own, since a shared one would let all of them read all answers. */
export function inboxPrefix(user: BusUser): string {
  return `_INBOX_${user}`;
}

const LEASE_STREAM = `KV_${LEASE_BUCKET}`;

/** Undefined for core, which may do anything. The others may also answer the requests that they receive. */
export function grantsOf(user: BusUser): { publish: Grant; subscribe: Grant } | undefined {
  switch (user) {
    case "core":
      return undefined;
    case "channel":
      return {
        publish: {
          allow: [
            inboundSubject("*"),
            channelStates.subject,
            channelLogins.subject,
            rollAnswers.subject,
            `$KV.${LEASE_BUCKET}.channel.*`,
            // Not the direct get, which sends a stored value as it is to any subject that the asker names.
            `$JS.API.STREAM.MSG.GET.${LEASE_STREAM}`,
          ],
          deny: CONSOLE_ACCOUNTS.map(inboundSubject),
        },
        subscribe: {
          allow: [
            ...[deliveries, downloads, uploads, activities].map((topic) => topic("*").subject),
            rollCalls.subject,
            `${inboxPrefix(user)}.>`,
          ],
          deny: [],
        },
      };
    case "executor":
      return {
        publish: { allow: [rollAnswers.subject, usbReports.subject], deny: [] },
        subscribe: { allow: [toolSubjects, rollCalls.subject, `${inboxPrefix(user)}.>`], deny: [] },
      };
  }
}
