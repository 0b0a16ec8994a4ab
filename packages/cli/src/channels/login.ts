import { createInterface } from "node:readline";
import { logInByQr, type Scanner } from "@picofleet/channel-wechat/login";
import { type AccountOf, homeFolder, loadConfig } from "@picofleet/config";
import { OperatorError, printable, unlessAborted } from "@picofleet/protocol";
import { deleteCredential } from "@picofleet/store";
import { renderUnicodeCompact } from "uqr";
import { sealingCipher } from "../auth/sealing.ts";
import { gatewayStore, withStore, withStoreAt } from "../wiring/with-store.ts";
import { keepLogin } from "./keep-login.ts";
import { findLogin } from "./stored-login.ts";

export async function logIn(typed: string): Promise<void> {
  const { env } = process;
  const home = homeFolder(env);
  const name = typed.toLowerCase();
  const { base_url } = accountNamed(name, home, env);
  const cipher = await sealingCipher(home, env);
  const login = await inTerminal((scanner) => logInByQr(base_url, scanner));
  const role = await withStoreAt(gatewayStore(home, env), (tx) => keepLogin(tx, cipher, name, login));
  console.log(printable(`Logged "${name}" in, and admitted ${login.userId}, who scanned, as ${role}.`));
  console.log("A running gateway notices within a minute. Write to the bot in WeChat.");
}

/** The account need not be in the config any more. */
export async function logOut(typed: string): Promise<void> {
  const name = typed.toLowerCase();
  const row = await findLogin(homeFolder(process.env), process.env, name);
  if (!row) throw new OperatorError(`No login is stored for "${name}".`);
  await withStore((tx) => deleteCredential(tx, row));
  console.log(`Removed the login of "${name}". It stays valid at WeChat until you disconnect the bot on the phone.`);
}

function accountNamed(name: string, home: string, env: NodeJS.ProcessEnv): AccountOf<"wechat"> {
  const accounts = Object.entries(loadConfig(home, env).channels);
  const account = accounts.find(([each]) => each === name)?.[1];
  if (account?.type === "wechat") return account;
  if (account) throw new OperatorError(`"${name}" needs no login: a ${account.type} account is set up in the config.`);
  const names = accounts.flatMap(([each, { type }]) => (type === "wechat" ? each : []));
  const cure = names.length > 0 ? `Choose from: ${names.join(", ")}.` : 'Add "wechat: {}" under "channels" first.';
  throw new OperatorError(`The config has no account "${name}". ${cure}`);
}

async function inTerminal<Result>(work: (scanner: Scanner) => Promise<Result>): Promise<Result> {
  const input = createInterface({ input: process.stdin });
  const lines = input[Symbol.asyncIterator]();
  return work({
    show(link) {
      const rows = renderUnicodeCompact(link, { border: 2 }).split("\n");
      // White on black whatever the theme, since the blocks are the code's light parts.
      console.log(rows.map((row) => (process.stdout.isTTY ? `\x1b[97;40m${row}\x1b[0m` : row)).join("\n"));
      console.log(printable(`Scan this with WeChat on your phone. If it does not scan, open ${link}`));
    },
    say: console.log,
    async ask(question, signal) {
      for (;;) {
        process.stdout.write(question);
        const { done, value } = await unlessAborted(lines.next(), signal);
        if (done) throw new Error('WeChat wants a number typed in. Use a terminal, as with "kubectl exec -it"');
        if (value.trim()) return value.normalize("NFKC").replaceAll(/\s/g, "");
      }
    },
  }).finally(() => input.close());
}
