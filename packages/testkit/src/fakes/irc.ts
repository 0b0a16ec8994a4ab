import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";

const CAPABILITIES = "sasl=PLAIN account-tag message-tags server-time batch";
const LOGIN = { sasl_user: "botaccount", sasl_password: "pass wörd" };
/** As long as a host can be, since it counts towards a line's 512 bytes. */
const BOT_MASK = `~picofleet@${"h".repeat(63)}`;

/** What ngircd lacks: services, SASL, accounts, tags, and the `rfc1459` case mapping. Only the bot connects to it. */
export class FakeIrc {
  /** An account's keys for it. */
  keys: Record<string, unknown> = {};
  port = 0;
  /** Who is on the network, by nick, each with their account if they are logged in. */
  readonly people = new Map<string, string | undefined>();
  /** All that the bot has sent. */
  readonly commands: string[] = [];
  /** The bot's lines, each with the channel, or with the account that held the nick then. */
  readonly said: { to: string | undefined; text: string }[] = [];
  /** Given each of the bot's lines. A numeric refuses it, and `cut` ends the connection after it. */
  onSay: (text: string) => string | undefined = () => undefined;
  /** As a bouncer does, it answers a PING itself, and the network's answer to a WHOIS comes after that. */
  isBouncer = false;
  answersPings = true;
  /** With a password, services run a NickServ that takes it for the nick `bot`, and `#registered` admits only who gave it. */
  nickServPassword: string | undefined;
  readonly sockets = new Set<Socket>();
  #serial = 0;

  emit(line: string): void {
    for (const socket of this.sockets) socket.write(`${line}\r\n`);
  }

  /** Gives the message's id. */
  says(nick: string, target: string, text: string, id = `m${this.#serial++}`): string {
    const account = this.people.get(nick);
    this.emit(
      `@msgid=${id};time=${new Date().toISOString()}${account ? `;account=${account}` : ""} :${nick}!u@h PRIVMSG ${target} :${text}`,
    );
    return id;
  }

  shown(to: string): string[] {
    return this.said.filter((line) => line.to?.toLowerCase() === to).map(({ text }) => text);
  }

  dropConnections(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  serve(socket: Socket): void {
    const reply = (...lines: string[]): void =>
      void socket.write(lines.map((line) => `:irc.test ${line}\r\n`).join(""));
    let [nick, isWelcome, isIdentified] = ["*", false, false];
    let afterPong: string[] = [];
    const identify = (text: string): void => {
      const isRight = nick === "bot" && text === `IDENTIFY ${this.nickServPassword}`;
      // Services are another server, so they answer after the PONG.
      setTimeout(() => {
        isIdentified = isRight;
        const answer = isRight ? "You are now identified for" : "Invalid password for";
        socket.write(`:NickServ!NickServ@services. NOTICE ${nick} :${answer} \x02${nick}\x02.\r\n`);
      }, 20);
    };
    this.sockets.add(socket.on("close", () => this.sockets.delete(socket)).on("error", () => undefined));
    const reader = createInterface(socket).on("error", () => undefined);
    reader.on("line", (line) => {
      if (socket.destroyed) return;
      this.commands.push(line);
      const [command, first = ""] = line.split(" ");
      const last = line.slice(line.indexOf(" :") + 2);
      const person = [...this.people].find(([name]) => fold(name) === fold(first));
      const isToServices = this.nickServPassword !== undefined && fold(first) === "nickserv";
      if (command === "NICK") {
        if (isWelcome) socket.write(`:${nick}!${BOT_MASK} NICK :${first}\r\n`);
        nick = first;
      } else if (command === "PING" && this.answersPings) {
        reply(`PONG irc.test :${first}`);
        if (afterPong.length > 0) setTimeout(reply, 20, ...afterPong.splice(0));
      } else if (command === "JOIN" && first === "#registered" && !isIdentified)
        reply(`477 ${nick} ${first} :Identify first`);
      else if (command === "PRIVMSG" && isToServices) identify(last);
      else if (command === "WHOIS" && isToServices)
        reply(`313 ${nick} NickServ :is a Network Service`, `318 ${nick} ${first} :End of WHOIS`);
      else if (line.startsWith("CAP LS")) reply(`CAP * LS :${CAPABILITIES}`);
      else if (line.startsWith("CAP REQ")) reply(`CAP * ACK :${last}`);
      else if (line === "CAP END") {
        isWelcome = true;
        reply(`001 ${nick} :Welcome`, `005 ${nick} CASEMAPPING=rfc1459 CHANTYPES=# BOT=B :are supported`);
      } else if (line === "AUTHENTICATE PLAIN") socket.write("AUTHENTICATE +\r\n");
      else if (command === "AUTHENTICATE") {
        const isRight = Buffer.from(first, "base64")
          .toString()
          .endsWith(`\0${LOGIN.sasl_user}\0${LOGIN.sasl_password}`);
        if (isRight) reply(`900 ${nick} ${nick}!${BOT_MASK} ${LOGIN.sasl_user} :Logged in`, `903 ${nick} :Done`);
        else reply(`904 ${nick} :SASL authentication failed`);
      } else if (command === "WHOIS" && person) {
        const account = person[1] ? [`330 ${nick} ${person.join(" ")} :is logged in as`] : [];
        afterPong = [`311 ${nick} ${person[0]} u h * :Somebody`, ...account, `318 ${nick} ${first} :End of WHOIS`];
        if (!this.isBouncer) reply(...afterPong.splice(0));
      } else if (command === "WHOIS" || (command === "PRIVMSG" && !person && !first.startsWith("#"))) {
        reply(`401 ${nick} ${first} :No such nick`);
      } else if (command === "PRIVMSG") {
        const verdict = Buffer.byteLength(`:${nick}!${BOT_MASK} ${line}\r\n`) > 512 ? "417" : this.onSay(last);
        if (verdict && verdict !== "cut") reply(`${verdict} ${nick} ${first} :Refused`);
        else this.said.push({ to: person ? person[1] : fold(first), text: last });
        if (verdict === "cut") socket.destroy();
      }
    });
  }
}

function fold(name: string): string {
  return name.replaceAll(/[A-^]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 32));
}

/** For the current test. */
export async function startFakeIrc(): Promise<FakeIrc> {
  const fake = new FakeIrc();
  const server = createServer({ noDelay: true }, (socket) => fake.serve(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    fake.dropConnections();
  });
  fake.port = (server.address() as AddressInfo).port;
  fake.keys = { server: `127.0.0.1:${fake.port}`, tls: false, nick: "bot", line_interval_ms: 0, ...LOGIN };
  return fake;
}
