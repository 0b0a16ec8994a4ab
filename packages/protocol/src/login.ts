export const LOGIN_PATH = "/login";

const LINK = new RegExp(`${LOGIN_PATH}#[0-9a-f]{16,}`, "gi");

/** People quote and paste their links, and whoever reads one can use it. */
export function withoutLoginCodes(text: string): string {
  return text.replaceAll(LINK, `${LOGIN_PATH}#(removed)`);
}
