const MAX_NAME_LENGTH = 24;

/** The name as it stands in those of tools and folders. It never holds `__`, which ends it in a tool's name. */
export function mcpServerName(typed: string): string {
  const words = typed.toLowerCase().replaceAll(/[^a-z\d_-]+|_{2,}/g, "-");
  return words.slice(-MAX_NAME_LENGTH).replaceAll(/^[_-]+|[_-]+$/g, "");
}
