import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { until } from "../../chaos/until.ts";
import { newPerson, webChat } from "../clients.ts";
import { deploy } from "../deployment.ts";
import { lines, rareWord, usualAndTenfold } from "../inputs.ts";
import { counted, type Profile, type Report } from "../report.ts";
import { type Ask, calling, END, turn } from "../turn.ts";

function textFile(bytes: number) {
  const [name, first] = [`${rareWord()}.txt`, rareWord()];
  const content = Buffer.alloc(bytes, `${first} ${lines(Math.min(bytes, 1e6))}\n`);
  return {
    name,
    content,
    path: `inbox/${name}`,
    reachesModel: { onRequest: ({ raw }) => assert(raw.includes(first), "The model was not shown the file") },
    isSaved: (ask: Ask) => turn(ask, calling("exec", { command: `sha256sum inbox/${name}` }, hash("sha256", content))),
    isSame: (copy: Uint8Array) => () => assert(content.equals(copy), "The file has changed on its way"),
  };
}

export async function measure(profile: Profile, report: Report) {
  const table = report.table("Files", profile);
  table.note("A text file. 20 MB is the default limit.");
  const deployment = await deploy(profile);
  const { telegram } = deployment;
  for (const bytes of usualAndTenfold(2e6)) {
    const size = counted(bytes / 1e6, "MB");
    const file = textFile(bytes);
    const { name, content, path } = file;

    let chat: ReturnType<typeof deployment.newChat>;
    await table.time(["Telegram: a file in, until the answer", size], 2, () => {
      chat = deployment.newChat();
      const writing = { media: "document", file: { name, content, mimeType: "text/plain" } };
      const take = turn((text) => chat(text, END, writing), file.reachesModel);
      return () => take().then(() => file.isSaved(chat));
    });
    await table.time(["Telegram: `send_file`, until it has arrived", size], 2, () => {
      const sent = telegram.sentFiles(chat.id).length;
      return async () => {
        await turn(chat, calling("send_file", { path }, name))();
        await until("the file", () => telegram.sentFiles(chat.id).length > sent, 2);
        return file.isSame(telegram.sentFiles(chat.id)[sent].content);
      };
    });

    let person: Awaited<ReturnType<typeof newPerson>>;
    await table.time(["Web chat: upload, until the answer", size], 2, async () => {
      person = await newPerson(deployment);
      const ask = await webChat(person);
      return async () => {
        const { id } = await (await person.send("POST /api/chat/files", { name }, content)).json();
        await turn((text) => ask(text, [id]), file.reachesModel)();
        return file.isSaved(ask);
      };
    });
    await table.time(
      ["Console: download from the folder", size],
      2,
      () => async () => file.isSame(await (await person.send("GET /api/files/content", { path })).bytes()),
    );
  }
}
