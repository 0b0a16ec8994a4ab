/** The name under which the agent of `agents.defaults` is stored. */
export const DEFAULT_AGENT = "main";

/** The files of an agent's workspace that make up its prompt, in the prompt's order. */
export const PROMPT_FILES = ["IDENTITY.md", "SOUL.md", "AGENTS.md", "TOOLS.md", "USER.md"] as const;

export const MAX_PROMPT_FILE_BYTES = 100_000;
