import { ModelError } from "@picofleet/models";
import type { ToolEntry, TurnStep } from "@picofleet/protocol";

/** What one step did and how long that took, kept until its commit adds it to the turn's records. */
export class Timeline {
  readonly steps: TurnStep[] = [];
  #tool: TurnStep | undefined;

  /** Adds a step that begins now. */
  begin(type: TurnStep["type"], name?: string): TurnStep {
    const step = { type, at: Date.now(), name };
    this.steps.push(step);
    return step;
  }

  /** A model that was passed over. One call may look at it many times. */
  cooling(model: string, cause: string): void {
    if (!this.steps.some(({ name }) => name === model)) this.begin("cooling", model).failure = cause;
  }

  async timeTool<Result extends Pick<ToolEntry, "isError">>(run: () => Promise<Result>): Promise<Result> {
    const step = this.begin("tool");
    this.#tool = step;
    step.failure = "cut-short";
    try {
      const result = await run();
      step.failure = result.isError ? "error" : undefined;
      return result;
    } finally {
      step.ms = Date.now() - step.at;
    }
  }

  /** Only for a tool that exists: any other name is the model's own words. */
  nameTool(name: string): void {
    if (this.#tool) this.#tool.name = name;
  }
}

/** Never the error's message, which may quote the request. */
export function failureCode(error: unknown, signal: AbortSignal | undefined): string {
  if (signal?.aborted) return "cut-short";
  return error instanceof ModelError ? error.kind : "unknown";
}
