import { INTERFACES } from "../clients.ts";
import { deploy } from "../deployment.ts";
import { markdown, marksIn, usualAndTenfold } from "../inputs.ts";
import { counted, type Profile, type Report } from "../report.ts";
import { turn } from "../turn.ts";

export async function measure(profile: Profile, report: Report) {
  const table = report.table("Long replies", profile);
  table.note(
    "Markdown with lists, tables and code, streamed in pieces of 16 characters. 1,000,000 characters is the limit.",
  );
  const deployment = await deploy(profile);
  async function wholeTelegramChat() {
    const chat = deployment.newChat();
    return (text: string) => chat(text).then(() => deployment.telegram.shown(chat.id).join("\n"));
  }
  for (const [name, open] of Object.entries({ ...INTERFACES, Telegram: wholeTelegramChat })) {
    for (const [index, length] of usualAndTenfold(100_000).entries()) {
      const label = [name, counted(length, "characters")];
      const trial = async () => turn(await open(deployment), { reply: markdown(length) }, marksIn);
      await (index === 0 ? table.time(label, 2, trial) : table.once(label, await trial()));
    }
  }
}
