import { CONFIRM_WITHIN_MINUTES, erasePerson, isErasureConfirmed, requestErasure } from "@picofleet/store/erasure";
import type { CommandHandler } from "./context.ts";

const WARNING = `This erases, for good:

- your private conversations with every agent, and your memories, files, topics, todos, jobs and experts
- what you said to me in groups, with my answers. Those groups start a new conversation.
- your name
- your web chat, logins and API tokens. To log in again takes /login in a chat app, or a link from an admin.

Your id, role, access and usage totals stay, and so do team memory, files in a group's folder, the operator's backups and the messages in chat apps. \`/memory export\` gives you a copy of your memories.`;

export const forgetMeCommand: CommandHandler = async ({ tx, person, rest, signals }) => {
  if (rest && (await isErasureConfirmed(tx, person.id, rest.toLowerCase().replaceAll("`", "")))) {
    await erasePerson(tx, person.id, signals);
    return "I have forgotten you. Your files and your messages in groups are being removed now.";
  }
  // In a group, somebody else may have pressed the button. That must not offer them the next one.
  if (rest) return "Nothing was erased: that code has expired, or is not yours. Send `/forget-me` for a new one.";
  const command = `/forget-me ${await requestErasure(tx, person.id)}`;
  return {
    markdown: `${WARNING}\n\nTo go ahead, send \`${command}\` within ${CONFIRM_WITHIN_MINUTES} minutes.`,
    buttons: [{ label: "Erase my data", command }],
  };
};
