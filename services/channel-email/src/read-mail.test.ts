import { ReplyHandle } from "@picofleet/protocol";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { htmlToText } from "./html-text.ts";
import { splitHistory } from "./quoted-history.ts";
import { readMail } from "./read-mail.ts";

function read(body, fields = {}) {
  const headers = { headers: [], messageId: "<b@x>", references: "<a@x>", subject: "Re: Plans", ...fields };
  return readMail({ headers, sender: { id: "alice@example.com", name: "Alice" }, body, attachments: [], arrivedAt: 0 });
}

it.each([
  [
    "Yes\n\nOn Tue, 5 May 2026 at 10:00, Bot <\nbot@example.org> wrote:\n\n> Well?\n>\n> > Hi\n",
    "Yes",
    "Well?\n\n> Hi",
  ],
  ["Ja\n\nAm 05.05.26 um 10:00 schrieb Bot:\n> Na?\n\n-- \nAlice", "Ja", "Na?"],
  ["/new\n\nSent from my iPhone\n\n> On 5 May, Bot wrote:\n> Well?", "/new", "On 5 May, Bot wrote:\nWell?"],
  ["Yes\n-- \nAlice\n\nOn 5 May at 10:00, Bot wrote:\n> Well?", "Yes", "Well?"],
  ["Yes\n____________\nFrom: Bot\nSent: Tuesday\n\nWell?", "Yes", "From: Bot\nSent: Tuesday\n\nWell?"],
  ["Translate this:\n> Hallo", "Translate this:", "Hallo"],
  ["> Tea?\nNo\n> Coffee?\nYes", "> Tea?\nNo\n> Coffee?\nYes", ""],
])("parts the reply %j from its history", (body, text, history) => {
  expect(read(body)).toMatchObject({ parts: [{ text }], quote: { text: history } });
});

it("keeps a forwarded mail whole, and lets a first mail be a command or only a subject", () => {
  const forwarded = "See this\n\nFrom: Bob\nDate: Tuesday\n\nHello";
  expect(read(forwarded, { subject: "Fwd: Plans" }).parts[0].text).toBe(`Subject: Fwd: Plans\n\n${forwarded}`);
  expect(read("/status\n", { references: undefined }).parts[0].text).toBe("/status");
  expect(read("\n", { references: undefined, subject: "Any news?" }).parts[0].text).toBe("Any news?");
});

it("keeps the root and the end of a long thread in a handle that fits", () => {
  const ids = Array.from({ length: 500 }, (_, index) => `<${index}${"a".repeat(240)}@x>`);
  const { chat, handle } = read("hi", { references: ids.join(" "), subject: "a\r\nBcc: b ".repeat(500) });
  const { subject, references } = JSON.parse(ReplyHandle.parse(handle).value);
  expect([chat.thread, references[0], references.at(-1)]).toEqual([ids[0], ids[0], "<b@x>"]);
  expect(subject).not.toMatch(/[\r\n]/);
});

it("keeps each line of a reply in the text or the history, in order", async () => {
  const starts = fc.array(fc.constantFrom("", "> ", ">> ", "\n", "From: ", "Sent: ", "--Original Message--\n"));
  const property = fc.property(starts, (chosen) => {
    const body = chosen.map((start, index) => `${start}w${index}`).join("\n");
    const { text, history } = splitHistory(body);
    expect(`${text} ${history}`.match(/w\d+/g)).toEqual(body.match(/w\d+/g));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

it("reads HTML as its reader sees it, with the targets of links", () => {
  const html =
    '<style>p{}</style><p>See\n <a href="https://a.test/">this</a><br>now</p><ul><li>one</ul><pre> a\n b</pre>';
  expect(htmlToText(html)).toBe("See this (https://a.test/)\nnow\n- one\n a\n b");
  expect(htmlToText(`top${"<div>".repeat(100_000)}`)).toBe("top");
});

it("keeps every word of HTML in order, however its tags are nested", async () => {
  const tags = [
    "<p>",
    "</p>",
    "<li>",
    "<br>",
    "<b>",
    "</b>",
    "<pre>",
    "<blockquote>",
    "</blockquote>",
    "<td>",
    "&amp;",
  ];
  const property = fc.property(fc.array(fc.constantFrom(...tags)), (chosen) => {
    const html = chosen.map((tag, index) => `${tag}w${index} `).join("");
    expect(htmlToText(html).match(/w\d+/g)).toEqual(html.match(/w\d+/g));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
