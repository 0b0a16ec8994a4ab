// The language is fixed while a page is open, so a module can keep its words in a constant.

export type Language = "en" | "zh";

export const LANGUAGE: Language = (localStorage.getItem("language") ?? navigator.language).startsWith("zh")
  ? "zh"
  : "en";

/** For numbers and dates. It keeps the browser's region, if that speaks this language. */
export const LOCALE: string = navigator.language.startsWith(LANGUAGE) ? navigator.language : LANGUAGE;

type Phrase = string | ((...values: never[]) => string);

/** Each phrase is a pair of English and Chinese, so that neither can be forgotten. */
export function words<Phrases extends Record<string, Phrase>>(
  pairs: {
    [Key in keyof Phrases]: readonly [
      english: Phrases[Key],
      chinese: Phrases[Key] extends string ? string : NoInfer<Phrases[Key]>,
    ];
  },
): Phrases {
  const chosen = Object.entries(pairs).map(([key, pair]) => [key, pair[LANGUAGE === "en" ? 0 : 1]]);
  return Object.fromEntries(chosen);
}

export function switchLanguage(): void {
  localStorage.setItem("language", LANGUAGE === "en" ? "zh" : "en");
  location.reload();
}
