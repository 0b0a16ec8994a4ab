// The least that a bot can do: poll, call the model, run its command, send. Nothing is stored, rendered or confined.
// It is JavaScript, so that stripping types adds nothing to its start or its memory.
import { exec } from "node:child_process";
import { promisify } from "node:util";

const { YARDSTICK_TELEGRAM_URL, YARDSTICK_TELEGRAM_TOKEN, YARDSTICK_LLM_URL } = process.env;
const BOT = `${YARDSTICK_TELEGRAM_URL}/bot${YARDSTICK_TELEGRAM_TOKEN}`;
const parameters = { type: "object", properties: { command: { type: "string" } } };
const tools = [{ type: "function", function: { name: "exec", parameters } }];

async function post(url, body) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

async function complete(messages) {
  const events = await post(`${YARDSTICK_LLM_URL}/chat/completions`, { model: "bench", stream: true, messages, tools });
  const deltas = [...events.matchAll(/^data: (\{.*)$/gm)].map(([, data]) => JSON.parse(data).choices[0]?.delta ?? {});
  const pieces = deltas.flatMap((delta) => delta.tool_calls ?? []);
  if (pieces.length === 0) return deltas.map(({ content }) => content ?? "").join("");
  const written = pieces.map((piece) => piece.function.arguments ?? "").join("");
  const call = { id: pieces[0].id, type: "function", function: { name: "exec", arguments: written } };
  const { stdout } = await promisify(exec)(JSON.parse(written).command);
  const result = { role: "tool", tool_call_id: call.id, content: stdout };
  return complete([...messages, { role: "assistant", tool_calls: [call] }, result]);
}

console.error("The baseline is running");
for (let offset = 0; ; ) {
  for (const { update_id, message } of JSON.parse(await post(`${BOT}/getUpdates`, { offset, timeout: 30 })).result) {
    offset = update_id + 1;
    void complete([{ role: "user", content: message.text }]).then((text) =>
      post(`${BOT}/sendMessage`, { chat_id: message.chat.id, text }),
    );
  }
}
