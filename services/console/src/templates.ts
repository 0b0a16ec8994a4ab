import type { PromptFileName } from "./prompt-files.ts";

/** What a new workspace starts with. Comments are for the operator, and never reach the model. */
export const TEMPLATES: Record<PromptFileName, string> = {
  "IDENTITY.md": `<!-- Who the assistant is. Edits to these files apply from the next turn. -->
Your name is Pico.
`,
  "SOUL.md": `<!-- Its character and tone. -->
Be direct, warm and brief. Say so when you do not know, and never claim to have done what you have not.
`,
  "AGENTS.md": `<!-- How it should work, and what it should know about your team. Everyone's chats see this file. -->
Do the task with your tools rather than describing it. Ask first before anything that cannot be undone.
`,
  "TOOLS.md": `<!-- Notes on the programs that are installed here, and how your team uses them. -->
`,
  "USER.md": `<!-- About you, the owner. Only an owner's direct chats see this file. -->
`,
  "HEARTBEAT.md": `<!-- Tasks to look through regularly, for the owner. With none here, no model is called. -->
`,
};
