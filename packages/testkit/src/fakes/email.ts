// One mailbox on two servers that others wrote: hoodiecrow for IMAP, and smtp-server.
import { once } from "node:events";
import { createRequire } from "node:module";
import type { AddressInfo, Server, Socket } from "node:net";
import { buffer } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { onTestFinished } from "vitest";

const MAX_MAIL_BYTES = 25_000_000;

interface StoredMail {
  uid: number;
  flags: string[];
  raw: string;
}

type FetchFault = "refuse" | "empty" | "cut";
type Command = { tag: string; attributes: { value: string }[] };
type Handler = (connection: { socket: Socket }, command: Command, data: unknown, done: () => void) => void;

/** Hoodiecrow has no types. */
interface ImapServer {
  server: Server;
  appendMessage(mailbox: string, flags: string[], arrivedAt: Date, raw: string): unknown;
  getCommandHandler(command: string): Handler;
  setCommandHandler(command: string, handler: Handler): void;
  getMailbox(path: string): { uidvalidity: number; uidnext: number; messages: StoredMail[] };
}

const require = createRequire(import.meta.url);
const hoodiecrow: (options: object) => ImapServer = require("hoodiecrow-imap");

export class FakeEmail {
  readonly address = "bot@example.org";
  readonly password = "abcd efgh ijkl mnop";
  /** What the SMTP server has taken. */
  readonly sent: { to: string[]; source: Buffer }[] = [];
  /** All that clients have written to the IMAP server. */
  imapInput = "";
  /** A status for the next recipient, or `cut`, which takes the mail and loses the answer. */
  nextSend: number | "cut" | undefined;
  /** The server answers once it resolves. */
  onSent: ((source: Buffer) => Promise<void>) | undefined;
  readonly #sockets = new Set<Socket>();
  readonly #smtpSockets = new Set<Socket>();
  readonly #imap = hoodiecrow({ plugins: ["IDLE"], users: { [this.address]: { password: this.password } } });
  readonly #smtp = new SMTPServer({
    size: MAX_MAIL_BYTES,
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth: ({ username, password }, _session, done) => {
      const isRight = username === this.address && password === this.password;
      done(isRight ? null : new Error("Invalid login"), { user: username });
    },
    onRcptTo: (_address, _session, done) => {
      const responseCode = this.nextSend;
      if (typeof responseCode !== "number") return done();
      this.nextSend = undefined;
      done(Object.assign(new Error("Not taken"), { responseCode }));
    },
    onData: async (stream, { envelope }, done) => {
      const source = await buffer(stream);
      this.sent.push({ to: envelope.rcptTo.map(({ address }) => address), source });
      await this.onSent?.(source);
      if (this.nextSend === "cut") for (const socket of this.#smtpSockets) socket.destroy();
      this.nextSend = undefined;
      done();
    },
  });

  async listen(): Promise<void> {
    this.#smtp.on("error", () => undefined);
    this.#smtp.server.on("connection", (socket: Socket) => this.#smtpSockets.add(socket));
    this.#imap.server.on("connection", (socket) => {
      this.#sockets.add(socket.setNoDelay());
      socket.on("data", (data) => {
        this.imapInput += data;
      });
    });
    const servers = [this.#imap.server, this.#smtp.server];
    await Promise.all(servers.map((server) => once(server.listen(0, "127.0.0.1"), "listening")));
    onTestFinished(() => {
      for (const server of servers) server.close();
      this.dropConnections();
    });
  }

  /** The account, as the config file has it. */
  keys(): Record<string, string | number> {
    const port = (server: Server): number => (server.address() as AddressInfo).port;
    return {
      address: this.address,
      password: this.password,
      authserv_id: "mx.example.org",
      ...{ imap_host: "127.0.0.1", imap_port: port(this.#imap.server), imap_security: "none" },
      ...{ smtp_host: "127.0.0.1", smtp_port: port(this.#smtp.server), smtp_security: "none" },
    };
  }

  /** Puts a mail in the mailbox, under the receiving server's word that it is from `domain`. */
  deliver(source: string | Buffer, domain = "example.com", arrivedAt = new Date()): void {
    const results = `Authentication-Results: mx.example.org;\r\n dmarc=pass (p=REJECT) header.from=${domain}\r\n`;
    this.#imap.appendMessage("INBOX", [], arrivedAt, results + Buffer.from(source).toString("latin1"));
  }

  mails(): StoredMail[] {
    return this.#imap.getMailbox("INBOX").messages;
  }

  unseen(): number {
    return this.mails().filter(({ flags }) => !flags.includes("\\Seen")).length;
  }

  /** Gives the mailbox a new validity, and its mails other uids. */
  rebuild(): void {
    const mailbox = this.#imap.getMailbox("INBOX");
    mailbox.uidvalidity++;
    mailbox.uidnext = 1;
    for (const mail of mailbox.messages) mail.uid = mailbox.uidnext++;
  }

  /** After `skip` fetches that work, one is answered NO, is answered OK with no data, or has its connection cut. */
  failFetch(skip: number, how: FetchFault): void {
    let count = 0;
    this.failFetches(() => count++ === skip, how);
  }

  /** Likewise, for as long as `fails` says so. */
  failFetches(fails: (uid: number) => boolean, how: FetchFault): void {
    const fetch = this.#imap.getCommandHandler("UID FETCH");
    this.#imap.setCommandHandler("UID FETCH", (connection, command, data, done) => {
      if (!fails(Number(command.attributes[0]?.value))) return fetch(connection, command, data, done);
      if (how === "cut") connection.socket.destroy();
      else connection.socket.write(`${command.tag} ${how === "empty" ? "OK Done" : "NO [UNAVAILABLE] Try later"}\r\n`);
      done();
    });
  }

  dropConnections(): void {
    for (const socket of [...this.#sockets, ...this.#smtpSockets]) socket.destroy();
  }
}

export async function startFakeEmail(): Promise<FakeEmail> {
  const email = new FakeEmail();
  await email.listen();
  return email;
}
