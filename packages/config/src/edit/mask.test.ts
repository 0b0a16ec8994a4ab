import * as fc from "fast-check";
import { expect, it } from "vitest";
import { maskedText, unmaskedText } from "./mask.ts";

const fileWith = (secret: string) => `{
  // api_key: "${secret}", or just ${secret}
  model_list: { apiKey: '${secret}', api_kye: "${secret}", model: "a/b" }, /* TOKEN='${secret}' */
  channels: { telegram: { token: "${secret}", token: "\${A:-${secret}}", allow_from: 1 }, email: { password: 123456 } },
  mcpServers: { a: { url: "https://host/?key=${secret}", args: ["--token", "${secret}"], env: { B: "\${B}" } } },
}`;

it("shows no secret, and gives the very same file back", async () => {
  const secrets = fc.stringMatching(/^[a-z]\d[\w-]{20,40}$/);
  await fc.assert(
    fc.property(secrets, fc.boolean(), fc.boolean(), (secret, crlf, mark) => {
      const file = (mark ? "\uFEFF" : "") + fileWith(secret).replaceAll("\n", crlf ? "\r\n" : "\n");
      const masked = maskedText(file);
      for (const hidden of [secret, "123456"]) expect(masked).not.toContain(hidden);
      for (const shown of ['"a/b"', '"${B}"', "allow_from: 1", "or just"]) expect(masked).toContain(shown);
      expect(unmaskedText(masked.replaceAll("\r", ""), file)).toEqual({ text: file });
    }),
    { seed: 1, numRuns: 20 },
  );
});

it.each([
  "// old key: hush",
  "// was postgres://me:hush@db/x, see https://host/a?key=hush",
  '/* args: ["--api-key", "hush"], api_keys: ["hush"], password=hush*/',
  "// Authorization: Bearer hush",
])("hides a short secret in %s", (comment) => {
  const file = `${comment}\n{} // token: "\${TOKEN}", https://host/manual, max_tokens: 5`;
  const masked = maskedText(file);
  expect(masked).not.toContain("hush");
  expect(masked).toContain('{} // token: "${TOKEN}", https://host/manual, max_tokens: 5');
  expect(unmaskedText(masked, file)).toEqual({ text: file });
});

it.each([
  ["is moved to where it would be shown", '{ model_list: {\nmodel: "<hidden 1>" } }', 2],
  ["is moved to a comment that would show it", '{} // it was "<hidden 1>"', 1],
  ["was never given out", '{ console: { token: "<hidden 2>" } }', 1],
  ["is typed into", '{ console: { token: "<hidden 1>new" } }', 1],
  ["is only commented out", '{} // token: "<hidden 1>"', undefined],
])("judges a mark that %s", (_, edited, line) => {
  expect(unmaskedText(edited, '{ console: { token: "short" } }').strayLine).toBe(line);
});

it("masks values that start with a long run of spaces", () => {
  const value = `"${" ".repeat(400_000)}x y"`;
  const text = `{ console: { token: ${value} }, channels: { irc: { channels: [${value}] } } }`;
  expect(maskedText(text)).toBe(
    '{ console: { token: "<hidden 1>" }, channels: { irc: { channels: ["<hidden 2>"] } } }',
  );
});
