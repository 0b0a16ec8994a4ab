// Additions to the config. Beside one that is in use, nothing is added that would change what it does now.
import { allAgents } from "@picofleet/config";
import { DEFAULT_AGENT } from "@picofleet/protocol";
import type { Area, OldAccount } from "../plan.ts";
import { addAccounts } from "./accounts.ts";
import { ConfigDraft, type Edit } from "./config-draft.ts";
import { addLimits, limitsOf } from "./limits.ts";
import { keyOf, type Move, type Settled, type Step } from "./step.ts";

const PLACEHOLDER = { model_name: "demo", model: "demo/scripted" };
const OWN_STAYS = "Your config has its own.";

export interface Addition {
  area: Area;
  what: string;
  /** Tells it from others in the ledger, if `what` does not. */
  identity?: unknown;
  /** Why the config stays as it is. */
  kept?: string | false;
  /** The same, where something is lost by it. */
  left?: string | false;
  edits: Edit[];
  note?: string;
}

export type Offer = (addition: Addition) => Step["status"];

export function planSettings(move: Move): { settled: Settled; steps: Step[] } {
  const draft = new ConfigDraft(move);
  const steps: Step[] = [];
  const added: string[] = [];
  const offer: Offer = ({ area, what, identity = what, kept, left, edits, note }) => {
    const key = keyOf("setting", area, identity);
    const end = (status: Step["status"], text?: string): Step["status"] => {
      steps.push({ area, what, status, note: text });
      return status;
    };
    if (draft.exists && move.ledger.has(key)) return end("earlier");
    if (kept) return end("kept", kept);
    if (left) return end("left", left);
    const cure = "Import into an empty PICOFLEET_HOME, copy from the config there, and run this again.";
    const refusal = draft.whyReadOnly
      ? `The config cannot be changed, as ${draft.whyReadOnly}. ${cure}`
      : draft.add(edits);
    if (refusal) return end("left", refusal);
    added.push(key);
    return end("new", [note, describeUnset(edits, move.env)].filter(Boolean).join(" ") || undefined);
  };

  addModels(move, draft, offer);
  const { accounts, fresh } = addAccounts(move, draft, offer);
  addAgents(move, draft, offer);
  addLimits(move, draft, offer);
  addRouting(move, draft, offer, fresh);
  for (const { path, value, joins } of move.plan.settings) {
    const kept = (draft.has(path) || !(joins || draft.isNew)) && OWN_STAYS;
    const isProgram = joins && Object(value).command !== undefined;
    const note = isProgram
      ? "It runs in the sandbox, which shows it only the folders that its entry lists."
      : undefined;
    offer({ area: "setting", what: path.join("."), kept, edits: [[path, value]], note });
  }
  if (draft.isChanged) {
    steps.unshift({
      area: "setting",
      what: draft.source.file,
      status: "new",
      note: draft.isReadByOthers ? "It may hold secrets now, so its mode becomes 0600." : undefined,
      async write(store) {
        await draft.save();
        await store.transaction(async (tx) => {
          for (const key of added) await move.ledger.mark(tx, key);
        });
      },
    });
  }
  const config = draft.load();
  const hasAgent = (name: string): boolean => allAgents(config).some(([each]) => each === name);
  return { settled: { ...move, config, accounts, hasAgent }, steps };
}

function describeUnset(edits: Edit[], env: NodeJS.ProcessEnv): string | undefined {
  const names = [...JSON.stringify(edits).matchAll(/(?<!\$)\$\{(\w+)\}/g)].map(([, name = ""]) => name);
  const unset = [...new Set(names)].filter((name) => !env[name]);
  return unset.length > 0 ? `Set ${unset.join(" and ")} where picofleet starts.` : undefined;
}

function addModels({ plan }: Move, draft: ConfigDraft, offer: Offer): void {
  const own = draft.isNew ? [] : draft.load().model_list.map(({ model_name }) => model_name.toLowerCase());
  let hasAny = !draft.isNew;
  for (const [name, models] of Map.groupBy(plan.models, (model) => model.name)) {
    const entries = models.flatMap((model) => model.entries);
    const status = offer({
      area: "model",
      what: name === entries[0]?.model ? name : `${name} (${entries[0]?.model})`,
      // Entries that share a name would share its load.
      kept: own.includes(name.toLowerCase()) && "Your config has a model of that name.",
      edits: draft.appending(["model_list"], entries),
      note: models.find((model) => model.note)?.note,
    });
    hasAny ||= status === "new";
  }
  if (hasAny || draft.exists) return;
  const note = "No model could be carried over, and this one only answers a few phrases. Put yours in its place.";
  offer({ area: "model", what: PLACEHOLDER.model, edits: draft.appending(["model_list"], [PLACEHOLDER]), note });
}

function addAgents(move: Move, draft: ConfigDraft, offer: Offer): void {
  const { plan, source } = move;
  const { model_list, agents } = draft.load();
  const isListed = (name?: string): boolean => model_list.some(({ model_name }) => model_name === name);
  // A model that an agent uses and that has no key keeps the gateway from starting.
  const lacksKey = (name: string): boolean => plan.models.some((model) => model.name === name && model.lacksKey);
  for (const old of plan.agents) {
    const { name } = old;
    const fallbacks = old.fallbacks.filter((each) => isListed(each) && !lacksKey(each));
    const model = isListed(old.model) ? old.model : undefined;
    for (const dropped of old.fallbacks.filter((each) => !fallbacks.includes(each))) {
      source.leave("setting", `${dropped} as a fallback`, "It cannot be called yet. Add it to fallbacks once it can.");
    }
    if (name !== DEFAULT_AGENT) {
      const kept = Object.hasOwn(agents.list, name) && OWN_STAYS;
      offer({
        area: "setting",
        what: `the agent ${name}`,
        kept,
        edits: [[["agents", "list", name], { model, fallbacks, ...limitsOf(move, draft, old) }]],
        note: old.deniedTools.length > 0 ? `It stays without ${old.deniedTools.join(", ")}.` : undefined,
      });
    } else if (model) {
      const cure = `Set agents.defaults.model to "${model}" to change that.`;
      offer({
        area: "setting",
        what: "the default model",
        kept: !draft.isNew && `It stays ${agents.defaults.model}.${agents.defaults.model === model ? "" : ` ${cure}`}`,
        edits: Object.entries({ model, fallbacks }).map(([key, value]) => [["agents", "defaults", key], value]),
      });
    }
  }
}

/** Only for accounts that this run adds, so that nobody's chat is taken from the agent that it has. */
function addRouting({ plan }: Move, draft: ConfigDraft, offer: Offer, fresh: Map<OldAccount, string>): void {
  for (const [index, rule] of plan.routing.entries()) {
    const account = [...fresh]
      .filter(
        ([old]) => (rule.channel ?? old.channel) === old.channel && (rule.accountId ?? old.accountId) === old.accountId,
      )
      .map(([, name]) => name);
    offer({
      area: "setting",
      what: `routing rule ${index + 1}, to ${rule.agent}`,
      identity: rule,
      kept: account.length === 0 && "It is for no account that is added now.",
      edits: draft.appending(["agents", "routing"], [{ agent: rule.agent, account, ...rule.conditions }]),
    });
  }
}
