// WeChat's login, with a page in the place of the terminal. It is kept in memory, since a gateway has one console.
import { ApiError, type OutputOf } from "@picofleet/api/calls";
import type { Settings } from "@picofleet/console/settings";
import { messageOf, unlessAborted } from "@picofleet/protocol";
import { listCredentials } from "@picofleet/store";
import { audit } from "@picofleet/store/console/audit";
import { isCluster } from "../wiring/last-store.ts";
import type { Wiring } from "../wiring/services.ts";
import type { ConfigDocument } from "./document.ts";

type Progress = OutputOf<"GET /api/setup/qr-logins/:account">;

interface Attempt {
  progress: Progress;
  answer?: (number: string) => void;
}

export function qrLogins(document: ConfigDocument, wiring: Wiring): Pick<Settings, "startQrLogin" | "qrLogin"> {
  /** One for each WeChat account of the config. */
  const attempts = new Map<string, Attempt>();

  async function logIn(name: string, baseUrl: string, actorId: string, attempt: Attempt): Promise<void> {
    const [{ logInByQr }, { sealingCipher }, { keepLogin }] = await Promise.all([
      import("@picofleet/channel-wechat/login"),
      import("../auth/sealing.ts"),
      import("../channels/keep-login.ts"),
    ]);
    const store = await wiring.store();
    const cipher = await sealingCipher(wiring.home, wiring.env, () => store.transaction(listCredentials));
    const login = await logInByQr(baseUrl, {
      show: (link) => Object.assign(attempt.progress, { link }),
      say: (message) => Object.assign(attempt.progress, { message }),
      ask(_question, signal) {
        attempt.progress.state = "asks";
        return unlessAborted(new Promise((answer) => Object.assign(attempt, { answer })), signal);
      },
    });
    await store.transaction(async (tx) => {
      await keepLogin(tx, cipher, name, login);
      await audit(tx, actorId, { action: "channel.login", detail: { account: name } });
    });
  }

  return {
    qrLogin: async ({ account }) => attempts.get(account.toLowerCase())?.progress ?? { state: "none" },

    async startQrLogin({ account: typed, number }, actorId) {
      const name = typed.toLowerCase();
      const running = attempts.get(name);
      if (running?.progress.state === "asks" && number) {
        running.progress = { state: "waiting", link: running.progress.link };
        running.answer?.(number.normalize("NFKC").replaceAll(/\s/g, ""));
      }
      if (running?.progress.state === "waiting" || running?.progress.state === "asks") return running.progress;

      if (isCluster(wiring.env)) {
        throw new ApiError(
          409,
          'Only a worker can store a login. Run "picofleet channels login" in a worker\'s container.',
        );
      }
      const account = document.parse(document.read()).channels[name];
      if (account?.type !== "wechat")
        throw new ApiError(404, "The config has no WeChat account of that name. Save one first.");
      const attempt: Attempt = { progress: { state: "waiting" } };
      attempts.set(name, attempt);
      logIn(name, account.base_url, actorId, attempt).then(
        () => Object.assign(attempt, { progress: { state: "done" } }),
        (error: unknown) => Object.assign(attempt, { progress: { state: "failed", message: messageOf(error) } }),
      );
      return attempt.progress;
    },
  };
}
