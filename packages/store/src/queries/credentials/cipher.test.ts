import { expect, it } from "vitest";
import { CredentialCipher } from "./cipher.ts";

const cipher = new CredentialCipher("a".repeat(64));
const id = { kind: "model-key", name: "openai https://api.openai.com" };
const row = { ...id, sealed: cipher.seal(id, "hush-ключ") };

it("opens what it sealed, and never seals alike twice", () => {
  expect(new CredentialCipher("a".repeat(64)).open(row)).toBe("hush-ключ");
  expect(cipher.seal(id, "hush-ключ")).not.toBe(row.sealed);
  expect(Buffer.from(row.sealed, "base64").toString()).not.toContain("hush");
});

it("opens nothing with another master key, or in another row", () => {
  expect(new CredentialCipher("b".repeat(64)).open(row)).toBeUndefined();
  expect(cipher.open({ ...row, name: "openai https://example.com" })).toBeUndefined();
  expect(cipher.open({ ...row, kind: "login" })).toBeUndefined();
});

it("notices any changed byte, and any cut", () => {
  const bytes = Buffer.from(row.sealed, "base64");
  for (let at = 0; at < bytes.length; at++) {
    for (const damaged of [bytes.with(at, bytes[at] ^ 1), bytes.subarray(0, at)]) {
      expect(cipher.open({ ...id, sealed: Buffer.from(damaged).toString("base64") })).toBeUndefined();
    }
  }
});
