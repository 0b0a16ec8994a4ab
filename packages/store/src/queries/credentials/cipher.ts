import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";

const ALGORITHM = "aes-256-gcm";
const [KEY_BYTES, NONCE_BYTES, TAG_BYTES] = [32, 12, 16];

export interface CredentialId {
  /** What it is for, such as `model-key`. */
  kind: string;
  name: string;
}

/** A row's id is authenticated with its secret, so a secret that is copied to another row does not open there. */
export class CredentialCipher {
  readonly #key: Buffer;

  /** `masterKey` must be random: nothing here makes guessing slow. */
  constructor(masterKey: string) {
    this.#key = Buffer.from(hkdfSync("sha256", masterKey, "", "picofleet credentials", KEY_BYTES));
  }

  /** Base64 of the nonce, the ciphertext and the tag. */
  seal(id: CredentialId, secret: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(ALGORITHM, this.#key, nonce).setAAD(bytesOf(id));
    return Buffer.concat([nonce, cipher.update(secret), cipher.final(), cipher.getAuthTag()]).toString("base64");
  }

  /** Undefined if it was sealed with another master key or for another row, or has been changed. */
  open(row: CredentialId & { sealed: string }): string | undefined {
    const bytes = Buffer.from(row.sealed, "base64");
    try {
      const options = { authTagLength: TAG_BYTES };
      const decipher = createDecipheriv(ALGORITHM, this.#key, bytes.subarray(0, NONCE_BYTES), options);
      decipher.setAAD(bytesOf(row)).setAuthTag(bytes.subarray(-TAG_BYTES));
      return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
    } catch {
      return undefined;
    }
  }
}

function bytesOf({ kind, name }: CredentialId): Buffer {
  return Buffer.from(JSON.stringify([kind, name]));
}
