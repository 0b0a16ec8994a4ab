// How separate services learn of one another's health, for `picofleet status`.
import { randomUUID } from "node:crypto";
import type { Bus, Subscription } from "@picofleet/bus";
import { pause, rollAnswers, rollCalls } from "@picofleet/protocol";
import type { HealthReport } from "@picofleet/telemetry";

const ANSWER_MS = 250;

export function answerRollCalls(bus: Bus, service: string, report: () => Promise<HealthReport>): Subscription {
  return bus.subscribe(rollCalls, async ({ call }) =>
    bus.publish(rollAnswers, { call, service, parts: await report() }),
  );
}

/** For each expected service, the report of every replica that answers. */
export async function hearReplicas(bus: Bus, expected: readonly string[]): Promise<Map<string, HealthReport[]>> {
  const call = randomUUID();
  const replicas = new Map(expected.map((service): [string, HealthReport[]] => [service, []]));
  const listening = bus.subscribe(rollAnswers, (answer) => {
    if (answer.call === call) replicas.get(answer.service)?.push(answer.parts);
  });
  bus.publish(rollCalls, { call });
  await pause(ANSWER_MS);
  await listening.stop();
  return replicas;
}

/** A row for each replica that answers, with its worst part, and one for each expected service that does not. */
export async function callRoll(bus: Bus, expected: readonly string[]): Promise<HealthReport> {
  const replicas = await hearReplicas(bus, expected);
  const report: HealthReport = {};
  for (const [service, answers] of replicas) {
    if (answers.length === 0) report[service] = { state: "down", detail: "no replica answers" };
    for (const [index, parts] of answers.entries()) {
      const ranked = ["down", "degraded", "standby"].map((bad) =>
        Object.values(parts).find(({ state }) => state === bad),
      );
      report[answers.length > 1 ? `${service} ${index + 1}` : service] = ranked.find(Boolean) ?? { state: "ok" };
    }
  }
  return report;
}
