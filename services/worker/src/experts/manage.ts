import { isDeepStrictEqual } from "node:util";
import { estimateTokens, shorten } from "@picofleet/agent";
import { checkSaving, defineExpert, ownExpertToChange } from "@picofleet/experts";
import { clip, type Expert, nameKey, Refusal, type ToolResult } from "@picofleet/protocol";
import { countExpertUses, deleteOwnExpert, listExperts, readExperts, saveOwnExpert } from "@picofleet/store";
import { readStore } from "../turn/read-store.ts";
import type { StepScope } from "../turn/step-scope.ts";
import { givenFields } from "./given-fields.ts";

/** Of the model's input budget. */
const SHARE = 0.15;

type Args = Record<string, unknown>;

export async function showExperts(scope: StepScope, args: Args): Promise<ToolResult> {
  const experts = await readStore(scope, (tx) => listExperts(tx, scope.session));
  const room = scope.persona.inputBudget * SHARE;
  const asked = args.name ? experts.find(({ name }) => nameKey(name) === nameKey(String(args.name))) : undefined;
  if (asked) return done(shorten(JSON.stringify(asked), room));
  // Descriptions give way before any name does.
  const lists = [300, 80, 0].map((length) =>
    experts.map(({ name, description }) => (length ? `${name}: ${clip(description, length)}` : name)).join("\n"),
  );
  const list = lists.find((each) => estimateTokens(each) <= room) ?? shorten(lists.at(-1) ?? "", room);
  if (args.name) throw new Refusal(`There is no expert of that name.${list && ` There are:\n${list}`}`);
  return done(list || "There are no experts.");
}

export async function saveExpert(scope: StepScope, args: Args): Promise<ToolResult> {
  const { config, session, speaker, effects } = scope;
  const name = String(args.name ?? "");
  const [experts, uses] = await readStore(scope, async (tx) => {
    return [await readExperts(tx, session), await countExpertUses(tx, session.scopeId, name)] as const;
  });
  const old = checkSaving(experts, name, speaker)?.expert;
  const { prompt = "", ...fields } = { ...old, ...givenFields(args), name };
  if (typeof prompt !== "string") throw new Refusal("prompt has to be text.");
  const { expert, remarks } = defineExpert(config, session.agent, fields, prompt);
  // Otherwise an expert could lift its own limits, or those of another conversation, with nobody being told.
  if (uses > 0 && !(old && hasSameLimits(old, expert))) {
    throw new Refusal(
      "A conversation is using an expert of that name, so its tools and skills cannot change. Choose another name, or have the user send /expert off there.",
    );
  }
  effects.writes.push((tx) => saveOwnExpert(tx, session.scopeId, { expert, personId: speaker.id }));
  const usage = `The user can talk to it with "/expert use ${expert.name}".`;
  return done([`${old ? "Changed" : "Created"} ${expert.name}.`, usage, ...remarks].join(" "));
}

export async function deleteExpert(scope: StepScope, args: Args): Promise<ToolResult> {
  const { session, speaker, effects } = scope;
  const experts = await readStore(scope, (tx) => readExperts(tx, session));
  const { name } = ownExpertToChange(experts, String(args.name ?? ""), speaker).expert;
  if ((await readStore(scope, (tx) => countExpertUses(tx, session.scopeId, name))) > 0) {
    throw new Refusal(`A conversation is using that expert. The user can delete it with "/expert delete ${name}".`);
  }
  effects.writes.push((tx) => deleteOwnExpert(tx, session.scopeId, name));
  return done(`Deleted ${name}.`);
}

function hasSameLimits(a: Expert, b: Expert): boolean {
  return isDeepStrictEqual([a.tools, a.skills], [b.tools, b.skills]);
}

function done(output: string): ToolResult {
  return { output, isError: false };
}
