import { eq } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";

const selectWork = statement(({ db, t: { linkRequests, folderMoves } }: Query) =>
  db
    .select({ key: linkRequests.personId })
    .from(linkRequests)
    .where(eq(linkRequests.state, "agreed"))
    .unionAll(db.select({ key: folderMoves.fromKey }).from(folderMoves)),
);

/** Whether any people or folders wait to be merged. */
export async function hasLinksToFinish(tx: Transaction): Promise<boolean> {
  return (await selectWork(tx, {})).length > 0;
}
