// A deployment's web app, as its people reach it from outside.
import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import type { Person } from "../e2e/console-api.ts";

export const loginLinkIn = (text = "") =>
  /http\S+\/login#\w+/.exec(text)?.[0] ?? expect.unreachable(`No link: ${text}`);

export async function expectPageAndScript(url: string) {
  const page = await (await fetch(url)).text();
  const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], url));
  expect([script.status, script.headers.get("content-type")]).toEqual([200, expect.stringContaining("javascript")]);
}

export async function answersTo(person: Person) {
  const { messages } = await person.call("GET /api/chat");
  return messages.filter(({ from }) => from === "assistant").map(({ text }) => text);
}

export const sayOnWeb = (person: Person, text: string) =>
  person.call("POST /api/chat/messages", { id: randomUUID(), text });

export async function askOnWeb(person: Person, text: string) {
  const before = (await answersTo(person)).length;
  await sayOnWeb(person, text);
  await expect.poll(async () => (await answersTo(person)).length).toBeGreaterThan(before);
  return (await answersTo(person))[before];
}
