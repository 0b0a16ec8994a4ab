import { isUtf8 } from "node:buffer";
import { clip, describeSize, undisguised } from "@picofleet/protocol";
import { type SkillFile, unpack } from "../bundle.ts";
import { unmetNeeds } from "../needs.ts";
import type { Candidate } from "./fetch-skill.ts";

const MAX_FILES_SHOWN = 15;
const MAX_SUMMARY_DESCRIPTION = 200;

/** Hints for a reader. They are easy to get past, and nothing relies on them. */
const SIGNS: [RegExp, string][] = [
  [/\| {0,9}(?:sudo )?(?:\/usr)?(?:\/bin\/)?(?:ba|z)?sh\b|\$\((?:curl|wget) /, "runs text or a download in a shell"],
  [/base64 {1,9}(?:-d|-D|--decode)|xxd -r|b64decode\(/, "decodes hidden text"],
  [/https?:\/\/(?!127\.|0\.0\.0\.0)\d{1,3}(?:\.\d{1,3}){3}/, "names a server by its IP address"],
  [/[\u202A-\u202E\u2066-\u2069\u{E0000}-\u{E005F}]/u, "has invisible characters"],
];

interface Review {
  /** Each is safe to print. */
  lines: string[];
  /** The gist in one line. It depends on the content alone, as the hash does. */
  summary: string;
  warnings: string[];
}

/** What a person sees before a skill is installed. */
export function reviewOf({ facts, bundle, isSuspicious }: Candidate): Review {
  const files = unpack(bundle);
  const names = files.slice(0, MAX_FILES_SHOWN).map(({ path }) => clip(path, 80));
  const unmet = unmetNeeds(facts.needs);
  const signs = signsIn(files);
  const warnings = [...(isSuspicious ? ["Its registry has marked it as suspicious."] : []), ...signs];
  const lines = [
    `${facts.name}: ${facts.description}`,
    `Source: ${facts.source}`,
    `sha256: ${facts.hash}`,
    `Files (${files.length}, ${describeSize(bundle.length)}): ${names.join(", ")}${files.length > names.length ? ", …" : ""}`,
    ...(unmet.length > 0 ? [`Needs: ${unmet.join(", ")}`] : []),
    ...facts.notes,
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
  const summary = [
    `Name: ${facts.name}. Files: ${files.length}.`,
    `Warnings: ${signs.join(" ") || "none."}`,
    `It says: ${clip(facts.description, MAX_SUMMARY_DESCRIPTION)}`,
  ].join(" ");
  return { lines: lines.map(undisguised), summary: undisguised(summary), warnings: warnings.map(undisguised) };
}

function signsIn(files: SkillFile[]): string[] {
  const texts = files
    .filter(({ content }) => isUtf8(content))
    .map(({ path, content }) => ({ path, text: `${content}` }));
  return SIGNS.flatMap(([sign, meaning]) => {
    const found = texts.find(({ text }) => sign.test(text));
    return found ? `${found.path} ${meaning}.` : [];
  });
}
