// The interfaces besides Telegram, each used as its own client uses it.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import OpenAI from "openai";
import { consoleOf, type Person } from "../e2e/console-api.ts";
import { defer } from "./cleanup.ts";
import { DEADLINE_MS, type Deployment, PICOFLEET, withDeadline } from "./deployment.ts";
import { rareWord } from "./inputs.ts";
import { type Ask, END, turn } from "./turn.ts";

export const newPerson = (deployment: Deployment, role = "member") => consoleOf(deployment).join(rareWord(), role);

function linesOf(input: Readable) {
  const lines = createInterface({ input }).on("error", () => undefined);
  const iterator = lines[Symbol.asyncIterator]();
  return async (): Promise<string> => {
    const { done, value } = await withDeadline("a line", iterator.next());
    if (done) throw new Error("The stream ended before the answer did");
    return value;
  };
}

/** As the page does, it reads the chat again whenever it hears of a change. */
export async function webChat(person: Person) {
  const events = Readable.fromWeb((await person.send("GET /api/chat/events")).body);
  defer(() => events.destroy());
  const nextLine = linesOf(events);
  let after = 0;
  async function answer(topic: string): Promise<string> {
    const parts = [];
    while (!parts.at(-1)?.endsWith(END)) {
      if (!(await nextLine()).includes('"changed"')) continue;
      const { messages } = await person.call("GET /api/chat", { topic, after });
      after = messages.at(-1)?.id ?? after;
      for (const { from, text, failed } of messages) {
        if (failed) throw new Error(text);
        if (from === "assistant") parts.push(text);
      }
    }
    return parts.join("\n");
  }
  return async (text: string, files: string[] = []) => {
    const { topic } = await person.call("POST /api/chat/messages", { id: randomUUID(), text, files });
    return withDeadline("the web chat's answer", answer(topic));
  };
}

async function openAi(deployment: Deployment, stream: boolean): Promise<Ask> {
  const { token: apiKey } = await (await newPerson(deployment)).call("POST /api/tokens", { name: "bench" });
  const baseURL = `${consoleOf(deployment).url()}/v1`;
  const { completions } = new OpenAI({ baseURL, apiKey, maxRetries: 0, timeout: DEADLINE_MS }).chat;
  return async (content) => {
    const request = { model: "main", messages: [{ role: "user" as const, content }] };
    if (!stream) return (await completions.create(request)).choices[0].message.content;
    let text = "";
    for await (const { choices } of await completions.create({ ...request, stream }))
      text += choices[0]?.delta.content ?? "";
    return text;
  };
}

/** One `picofleet agent` that stays open. Its first turn, which waits for it to start, is taken here. */
async function terminal({ env }: Deployment): Promise<Ask> {
  const child = spawn(PICOFLEET, ["agent", "-s", rareWord()], { env, stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(child, "exit");
  defer(() => child.kill() && exited);
  const nextLine = linesOf(child.stdout);
  const ask = async (text: string) => {
    child.stdin.write(`${text}\n`);
    const lines = [];
    while (!lines.at(-1)?.endsWith(END)) lines.push(await nextLine());
    return lines.join("\n");
  };
  await turn(ask)();
  return ask;
}

/** Each opens a new conversation. */
export const INTERFACES: Record<string, (deployment: Deployment) => Ask | Promise<Ask>> = {
  Telegram: (deployment) => deployment.newChat(),
  "Web chat": async (deployment) => webChat(await newPerson(deployment)),
  "`/v1`": (deployment) => openAi(deployment, false),
  "`/v1`, streamed": (deployment) => openAi(deployment, true),
  Terminal: terminal,
};
