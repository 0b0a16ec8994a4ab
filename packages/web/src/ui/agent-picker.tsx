import type { ReactNode } from "react";
import { useSearchParams } from "wouter";
import { words } from "../lib/language.ts";
import { Select } from "./field.tsx";

const text = words({ agent: ["Agent", "智能体"] });

/** The agent that the address names, and a control to choose another if there is one. */
export function useAgentPicker(names: string[] = []): [agent: string, picker: ReactNode] {
  const [query, setQuery] = useSearchParams();
  const agent = query.get("agent") ?? names[0] ?? "main";
  const picker = names.length > 1 && (
    <Select bare label={text.agent} value={agent} onChange={({ target }) => setQuery({ agent: target.value })}>
      {names.map((each) => (
        <option key={each}>{each}</option>
      ))}
    </Select>
  );
  return [agent, picker];
}
