import type { OutputOf } from "@picofleet/api/calls";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useSearchParams } from "wouter";
import { useApi } from "../../lib/api.ts";
import { words } from "../../lib/language.ts";
import { Select } from "../../ui/field.tsx";

const text = words({ agent: ["Agent", "智能体"] });

/** The agent that the address names, and a control to choose another if there is one. */
export function useAgent(): { agents: UseQueryResult<OutputOf<"GET /api/agents">>; name: string; picker: ReactNode } {
  const agents = useApi("GET /api/agents", {});
  const [query, setQuery] = useSearchParams();
  const name = query.get("agent") ?? "main";
  const names = agents.data?.agents.map((agent) => agent.name) ?? [];
  const picker = names.length > 1 && (
    <Select bare label={text.agent} value={name} onChange={({ target }) => setQuery({ agent: target.value })}>
      {names.map((each) => (
        <option key={each}>{each}</option>
      ))}
    </Select>
  );
  return { agents, name, picker };
}
