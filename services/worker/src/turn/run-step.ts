import { hash } from "node:crypto";
import { type ModelCall, type OpenTurn, type StepEntry, takeStep, taskStart } from "@picofleet/agent";
import { lineUpFor } from "@picofleet/config";
import { type LogEntry, ROLES, type Speaker } from "@picofleet/protocol";
import type { ImageCache } from "../media/image-cache.ts";
import { openAttachment } from "../media/open-attachment.ts";
import { speakAnswer } from "../media/speak.ts";
import type { Meter } from "../metering/meter.ts";
import type { ModelPool } from "../models/pool.ts";
import { runTool } from "../tools/run-tool.ts";
import type { SessionState } from "./commit-step.ts";
import type { LiveOutput } from "./live-output.ts";
import type { Effects, LazyParts, StepScope, WorkerParts } from "./step-scope.ts";

export interface StepParts extends WorkerParts {
  models: ModelPool;
  images: ImageCache;
  lazy: LazyParts;
}

export interface Step {
  entry: StepEntry;
  effects?: Effects;
}

/** Gives the agent's next step its models, tools and chat. Rejects if the signal aborts. */
export async function runStep(
  parts: StepParts,
  { session, log, persona }: SessionState,
  { turn, live, meter, signal }: { turn: OpenTurn; live: LiveOutput; meter: Meter; signal: AbortSignal },
): Promise<Step> {
  const { models, images } = parts;
  function callTo(names: string[]): ModelCall {
    const call = models.lineUp(names, session.id, log);
    const shared = call.cooldowns;
    const cooldowns: ModelCall["cooldowns"] = shared && {
      ...shared,
      async of(entry) {
        const cooldown = await shared.of(entry);
        if (cooldown) meter.timeline.cooling(entry.model_name, cooldown.cause);
        return cooldown;
      },
    };
    return {
      ...call,
      cooldowns,
      models: call.models.map((model) => meter.wrap(model)),
      signal,
      onText: () => undefined,
    };
  }
  const effects: Effects = { writes: [], replies: [] };
  const speaker = speakerOf(turn, log);
  const scope: StepScope = { ...parts, session, persona, history: log, turn, speaker, signal, meter, effects, callTo };
  const {
    settings: { fallbacks, max_steps },
    prompt,
  } = persona;
  const names = lineUpFor(parts.config, speaker.role, persona.modelName, fallbacks);
  const [modelName = persona.modelName] = names;
  const call = callTo(names);

  const own = session.side?.run && (await (await import("../jobs/steps.ts")).jobStep(scope, session.side.run));
  if (own) return { entry: own };
  const entry = await takeStep(log, turn, {
    ...call,
    prompt,
    cacheKey: hash("sha256", session.side?.completion ? session.side.chat : session.id).slice(0, 32),
    offset: session.contextFrom,
    maxModelCalls: max_steps,
    onText: (text) => live.showText(text, session),
    onFailure(model, error) {
      live.retract(session);
      call.onFailure(model, error);
    },
    loadImages: (stored) => images.load(scope, stored),
    openAttachment: (attachment) => openAttachment(scope, attachment, modelName),
    brief: () => brief(scope),
    check: async () =>
      session.parentId ? (await import("../subagents/limits.ts")).checkSubagentLimits(scope) : undefined,
    runTool: (pending, args) =>
      meter.timeline.timeTool(() =>
        runTool(scope, pending, args, (name, summary) => live.showTool(name, summary, session)),
      ),
  });
  if (entry.type === "assistant" && entry.calls.length === 0 && !session.parentId && !session.side)
    await speakAnswer(scope, turn, entry.text);
  return { entry, effects };
}

async function brief(scope: StepScope): Promise<string | undefined> {
  const { session, history } = scope;
  const followsSummary = history.findLast(({ type }) => type === "summary" || type === "assistant")?.type === "summary";
  const parts = [
    session.hasMemories && (await (await import("../memory/briefing.ts")).briefingFor(scope)),
    followsSummary && (await (await import("../experts/todo.ts")).todoReminder(scope)),
  ];
  return parts.filter(Boolean).join("\n\n") || undefined;
}

/** Anyone who has joined a turn in a group, or the turn that it retries, could be the reason for its next call. */
function speakerOf({ messages, latest }: OpenTurn, log: readonly LogEntry[]): Speaker {
  const retried = messages[0]?.command === "retry" ? log.slice(taskStart(log)) : [];
  // Whoever retries their own message does so in the role that they have now.
  const others = retried.flatMap((entry) =>
    entry.type === "user" && entry.person.id !== latest.person.id ? entry : [],
  );
  const role = ROLES.findLast((each) => [...messages, ...others].some(({ person }) => person.role === each));
  return { id: latest.person.id, role: role ?? latest.person.role };
}
