import { randomUUID } from "node:crypto";
import { MEGABYTE } from "@picofleet/protocol";
import { describeChannelContract } from "@picofleet/testkit/channel-contract";
import { accountStarter, sentId, startChannelRig } from "@picofleet/testkit/channel-contract/rig";
import { lacks } from "@picofleet/testkit/channel-harness";
import { type FakeEmail, startFakeEmail } from "@picofleet/testkit/fake-email";
import { startFakeProxy, useProxy } from "@picofleet/testkit/fake-proxy";
import MailComposer from "nodemailer/lib/mail-composer";
import PostalMime from "postal-mime";
import { describe, expect, it } from "vitest";
import { createChannel } from "./index.ts";

const ALICE = "alice@example.com";
const chatIn = (thread) => ({ kind: "direct", id: ALICE, thread });
const direct = chatIn("<root@example.com>");
const starter = (email: FakeEmail, keys = {}) =>
  accountStarter(createChannel, { type: "email", ...email.keys(), ...keys });
const outbox = (email: FakeEmail) => Promise.all(email.sent.map(({ source }) => PostalMime.parse(source)));

/** Alice writes, by default within a thread. Gives the mail's id. */
async function write(email: FakeEmail, text, { arrivedAt, ...fields } = {}) {
  const messageId = `<${randomUUID()}@example.com>`;
  const mail = { from: `Alice <${ALICE}>`, to: email.address, subject: "Re: Plans", references: direct.thread, text };
  const source = await new MailComposer({ ...mail, messageId, newline: "windows", ...fields }).compile().build();
  email.deliver(source, "example.com", arrivedAt);
  return messageId;
}

describeChannelContract("Email", async () => {
  const email = await startFakeEmail();
  // The contract looks at files without waiting, so they are parsed as they come.
  const files = [];
  email.onSent = async (source) => {
    const { attachments, html = "" } = await PostalMime.parse(source);
    const caption = html.trim();
    files.push(
      ...attachments.map(({ filename, content }) => ({ name: filename, content: Buffer.from(content), caption })),
    );
  };
  return {
    start: starter(email),
    direct,
    group: lacks("A reply goes to one address"),
    thread: chatIn("<other@example.com>"),
    badMarkup: lacks("A mail server does not read the HTML"),
    say: (chat, text) => write(email, text, { references: chat.thread }),
    chatter: lacks("It has no groups"),
    quote: (quoted, text) => write(email, `${text}\n\nOn 5 May 2026 at 10:00, Bot wrote:\n> ${quoted}\n`),
    redeliver: () => email.deliver(email.mails()[0].raw),
    echo: () => email.deliver(email.sent[0].source, "example.org"),
    unacknowledged: () => email.unseen(),
    dropConnections: () => email.dropConnections(),
    keepsMissed: true,
    forge: lacks("IMAP has no webhook"),
    shown: async (chat) =>
      (await outbox(email))
        .filter(({ references }) => references?.split(" ")[0] === chat.thread)
        .map(({ html }) => html.replace(/<[^>]*>/g, " ").trim()),
    rateLimitNextSend: () => Object.assign(email, { nextSend: 451 }),
    hidesWait: true,
    cutNextSend: () => Object.assign(email, { nextSend: "cut" }),
    // A handle is only a subject and references, which no server refuses.
    expireHandles: () => undefined,
    files: {
      send: (_chat, { name, content }) => write(email, "see this", { attachments: [{ filename: name, content }] }),
      downloads: () => email.imapInput.split("BODY.PEEK[2]<0.").length - 1,
      shown: () => files,
      cutNextUpload: () => Object.assign(email, { nextSend: "cut" }),
    },
  };
});

async function setUp(before = async (_email: FakeEmail) => {}) {
  const email = await startFakeEmail();
  await before(email);
  const rig = await startChannelRig(starter(email));
  let service = await rig.start();
  async function whileDown(act) {
    await service.stop();
    await act();
    service = await rig.start();
  }
  return { email, rig, whileDown };
}

describe("the mailbox", () => {
  it("leaves mail from before the first start alone, also when it is moved back in", async () => {
    const { email, rig } = await setUp((email) => write(email, "old"));
    await write(email, "from the archive", { arrivedAt: new Date(Date.now() - 86_400_000) });
    await write(email, "new");
    await expect.poll(rig.texts).toEqual(["new"]);
    await expect.poll(() => email.mails().map(({ flags }) => flags)).toEqual([[], [], ["\\Seen"]]);
  });

  it("answers mail that a person has read first", async () => {
    const { email, rig, whileDown } = await setUp();
    await whileDown(async () => {
      await write(email, "read already");
      email.mails()[0].flags.push("\\Seen");
    });
    await expect.poll(rig.texts).toEqual(["read already"]);
  });

  it("loses no mail or attachment when it is renumbered, and takes no old one for new", async () => {
    const { email, rig, whileDown } = await setUp(async (email) => {
      for (const text of ["deleted", "deleted too", "old"]) await write(email, text);
    });
    await write(email, "before", { attachments: [{ filename: "a.bin", content: "kept" }] });
    await expect.poll(rig.texts).toEqual(["before"]);
    await whileDown(async () => {
      email.mails().splice(0, 2);
      await write(email, "imported", { date: new Date("2020-01-01") });
      await write(email, "meanwhile");
      email.rebuild();
    });
    await write(email, "after");
    await expect.poll(rig.texts).toEqual(["before", "meanwhile", "after"]);
    expect(await rig.download(direct, rig.received[0].parts[0], MEGABYTE)).toEqual(Buffer.from("kept"));
  });

  it.each([
    [0, "refuse"],
    [0, "cut"],
    [0, "empty"],
    [1, "refuse"],
    [1, "cut"],
  ])("loses nothing of a mail when its fetch number %i ends in %s", async (skip, how) => {
    const { email, rig } = await setUp();
    email.failFetch(skip, how);
    await write(email, "whole");
    await expect.poll(rig.texts).toEqual(["whole"]);
  });

  it.each(["refuse", "cut"])("keeps a mail whose every fetch ends in %s, and holds no other up", async (how) => {
    const { email, rig, whileDown } = await setUp();
    let isBroken = true;
    email.failFetches((uid) => isBroken && uid === 1, how);
    await write(email, "stuck");
    await write(email, "behind it");
    await expect.poll(rig.texts).toEqual(["behind it"]);
    await whileDown(() => {
      isBroken = false;
    });
    await expect.poll(rig.texts).toEqual(["behind it", "stuck"]);
    await expect.poll(() => JSON.parse(rig.state.get("cursor")).setAside).toEqual([]);
  });

  it("keeps a mail whose text the server leaves out", async () => {
    const { email, rig } = await setUp();
    // The library asks three times by itself.
    let count = 0;
    email.failFetches(() => ++count > 1 && count <= 4, "empty");
    await write(email, "whole");
    await expect.poll(rig.texts).toEqual(["whole"]);
  });

  it("gives up on a mail that has failed for a week, and says so", async () => {
    const { email, rig, whileDown } = await setUp();
    email.failFetches(() => true, "refuse");
    await write(email, "stuck");
    await expect.poll(() => rig.state.get("cursor")).toContain("since");
    await whileDown(() => rig.state.set("cursor", rig.state.get("cursor").replace(/"since":\d+/, '"since":0')));
    await expect.poll(() => rig.state.get("cursor")).not.toContain("since");
    expect(rig.logLines.join()).toContain("Gave up on a mail");
  });

  it("logs why a forged mail is ignored, and fetches none of its body", async () => {
    const { email, rig } = await setUp();
    const forged = "Authentication-Results: mx.example.org; dmarc=pass header.from=example.com";
    email.deliver(`${forged}\r\nFrom: ${ALICE}\r\nTo: ${email.address}\r\n\r\nforged`, "elsewhere.test");
    await expect.poll(() => rig.logLines.join()).toContain("none of DMARC, DKIM and SPF passed for example.com");
    expect([rig.received, email.unseen()]).toEqual([[], 1]);
    expect(email.imapInput).not.toMatch(/PEEK\[(1|TEXT)/);
  });

  it("reads other character sets, plain text before HTML, and HTML alone", async () => {
    const { email, rig } = await setUp();
    const head = `From: ${ALICE}\r\nTo: ${email.address}\r\nSubject: =?utf-8?B?5oql5ZGK?=\r\n`;
    const type = "Content-Type: text/plain; charset=iso-8859-1\r\nContent-Transfer-Encoding: quoted-printable";
    email.deliver(`${head}${type}\r\n\r\nGr=FC=DFe\r\n`);
    await write(email, "plain", { html: "<p>rich</p>" });
    await write(email, undefined, { html: "<div>Yes &amp; no</div><blockquote>Well?</blockquote>" });
    await expect.poll(rig.texts).toEqual(["Subject: 报告\n\nGrüße", "plain", "Yes & no"]);
    expect(rig.received.at(-1).quote).toEqual({ text: "Well?" });
  });
});

describe("replies", () => {
  it("go to From alone, in the thread, marked as automatic, with a text alternative", async () => {
    const { email, rig } = await setUp();
    const others = { replyTo: "eve@elsewhere.test", cc: "bob@example.com" };
    const first = await write(email, "hello", { subject: "Plans 计划", references: undefined, ...others });
    await expect.poll(rig.texts).toEqual(["Subject: Plans 计划\n\nhello"]);
    const own = await sentId(rig.deliver(chatIn(first), "", { chunk: { text: "<b>hi</b>", plain: "hi" } }));
    const second = await write(email, "more", { subject: "RE: Plans 计划", references: [first, own] });
    await expect.poll(() => rig.received.at(-1)).toMatchObject({ messageId: second, route: { chat: chatIn(first) } });
    await sentId(rig.deliver(chatIn(first), "again"));

    expect(email.sent.map(({ to }) => to)).toEqual([[ALICE], [ALICE]]);
    const [one, two] = await outbox(email);
    expect(one).toMatchObject({ messageId: own, subject: "Re: Plans 计划", inReplyTo: first });
    expect([one.text.trim(), one.html.trim()]).toEqual(["hi", "<b>hi</b>"]);
    expect(one.headers).toContainEqual(expect.objectContaining({ key: "auto-submitted", value: "auto-replied" }));
    expect(two).toMatchObject({
      subject: "Re: Plans 计划",
      inReplyTo: second,
      references: `${first} ${own} ${second}`,
    });
  });

  it("keep their Message-ID when they are repeated, and are given up on a permanent refusal", async () => {
    const { email, rig } = await setUp();
    email.nextSend = "cut";
    await rig.deliver(direct, "maybe", { key: "same" });
    const id = await sentId(rig.deliver(direct, "maybe", { key: "same" }));
    expect((await outbox(email)).map(({ messageId }) => messageId)).toEqual([id, id]);
    email.nextSend = 550;
    expect(await rig.deliver(direct, "no")).toMatchObject({
      outcome: "refused",
      reason: expect.stringContaining("550"),
    });
  });
});

describe("connections", () => {
  it("name the cure for a wrong password, and keep the reply for later", async () => {
    const rig = await startChannelRig(starter(await startFakeEmail(), { password: "wrong-one" }));
    const service = await rig.startReplica();
    const cure = expect.stringContaining("app password");
    await expect.poll(() => service.health()).toEqual({ state: "down", detail: cure });
    expect(await rig.deliver(direct, "hi")).toEqual({ outcome: "retry", reason: cure });
  });

  it("name the cure for a folder that is not there", async () => {
    const service = await (await startChannelRig(starter(await startFakeEmail(), { mailbox: "Nope" }))).startReplica();
    await expect
      .poll(() => service.health())
      .toEqual({ state: "down", detail: expect.stringContaining("Check mailbox") });
  });

  it("give no password to a server without TLS, unless told to", async () => {
    const email = await startFakeEmail();
    const rig = await startChannelRig(starter(email, { imap_security: undefined, smtp_security: undefined }));
    const service = await rig.startReplica();
    await expect.poll(() => service.health().detail).toMatch(/STARTTLS.*imap_security/);
    expect(email.imapInput).not.toMatch(/LOGIN|AUTHENTICATE/);
    expect(await rig.deliver(direct, "hi")).toMatchObject({ outcome: "retry", reason: expect.stringMatching(/TLS/) });
    expect(email.sent).toEqual([]);
  });

  it("go through the proxy", async () => {
    const email = await startFakeEmail();
    const { imap_port, smtp_port } = email.keys();
    const routes = { "imap.test": `http://127.0.0.1:${imap_port}`, "smtp.test": `http://127.0.0.1:${smtp_port}` };
    const proxy = await startFakeProxy({ routes });
    useProxy(proxy.url);
    const rig = await startChannelRig(starter(email, { imap_host: "imap.test", smtp_host: "smtp.test" }));
    await rig.start();
    await sentId(rig.deliver(direct, "hi"));
    expect(proxy.seen).toEqual([`CONNECT imap.test:${imap_port}`, `CONNECT smtp.test:${smtp_port}`]);
  });

  it("refuse a certificate that nobody vouches for", async () => {
    const email = await startFakeEmail();
    const routes = { "imap.test": `http://127.0.0.1:${email.keys().imap_port}` };
    useProxy((await startFakeProxy({ routes })).url);
    // The proxy speaks TLS on this port.
    const imap = { imap_host: "imap.test", imap_port: 443, imap_security: "tls" };
    const smtp = { smtp_host: "imap.test", smtp_port: 443, smtp_security: "tls" };
    const rig = await startChannelRig(starter(email, { ...imap, ...smtp }));
    const service = await rig.startReplica();
    await expect.poll(() => service.health().detail).toMatch(/self.signed/);
    expect((await rig.deliver(direct, "hi")).reason).toMatch(/self.signed/);
  });
});
