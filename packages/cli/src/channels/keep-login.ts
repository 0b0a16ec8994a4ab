import type { Role } from "@picofleet/protocol";
import { type CredentialCipher, findIdentity, pairPerson, saveCredential, type Transaction } from "@picofleet/store";
import { loginId } from "./stored-login.ts";

/** Stores it, and admits whoever scanned. Gives their role, which is kept if they had one. */
export async function keepLogin(
  tx: Transaction,
  cipher: CredentialCipher,
  name: string,
  login: { userId: string },
): Promise<Role> {
  const id = loginId(name);
  await saveCredential(tx, { ...id, sealed: cipher.seal(id, JSON.stringify(login)), storedAt: Date.now() });
  const known = await findIdentity(tx, name, login.userId);
  const role = known?.role ?? "member";
  await pairPerson(tx, name, { id: login.userId, name: "WeChat user" }, role);
  return role;
}
