import { OPERATOR } from "@picofleet/protocol";
import { nameAndRole, operatorId, type Transaction } from "@picofleet/store";
import type { Caller } from "./route.ts";

export async function theOperator(tx: Transaction): Promise<Caller> {
  const id = await operatorId(tx);
  return { id, name: (await nameAndRole(tx, id))?.name ?? OPERATOR.name, role: "owner", via: "operator" };
}
