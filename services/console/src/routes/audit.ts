import { listAudit, listReadings, readApprovals } from "@picofleet/api";
import { findIdentity, readAudit } from "@picofleet/store";
import { audit } from "@picofleet/store/console/audit";
import { readAuditLog } from "@picofleet/store/console/audit-log";
import { type Route, route } from "./route.ts";

/** Whatever shows one person's words to another is audited with one of these verbs. */
const READINGS = ["*.read", "*.export"];

export function auditRoutes(): Route[] {
  return [
    route(listAudit, ({ person, actions, ...page }, { store }) =>
      store.transaction((tx) => readAuditLog(tx, { ...page, personId: person, actions: actions?.split(",") })),
    ),

    route(listReadings, (page, { store, caller }) =>
      store.transaction((tx) => readAuditLog(tx, { ...page, personId: caller.id, byOthers: true, actions: READINGS })),
    ),

    route(readApprovals, ({ before = Number.MAX_SAFE_INTEGER, limit }, { store, caller }) =>
      store.transaction(async (tx) => {
        const found = await readAudit(tx, before, limit + 1);
        const entries = found.slice(0, limit);
        const authors = entries.flatMap(({ asker, by, reason }) => [asker, reason ? by : null]);
        // Entries share one object for each person.
        for (const author of new Set(authors)) {
          const subjectId = author && (await findIdentity(tx, author.account, author.id))?.personId;
          if (subjectId && subjectId !== caller.id) await audit(tx, caller.id, { action: "approval.read", subjectId });
        }
        return { entries, next: (found.length > limit && entries.at(-1)?.id) || null };
      }),
    ),
  ];
}
