import type { ReactNode } from "react";
import { formatDateTime } from "../../lib/format.ts";
import { words } from "../../lib/language.ts";
import { Table } from "../../ui/table.tsx";
import styles from "../people/people.module.css";
import { describe, type Entry } from "./phrases.ts";

const text = words({
  what: ["What", "事件"],
  who: ["Who", "操作者"],
  when: ["When", "时间"],
  system: ["picofleet", "picofleet"],
});

interface EntriesProps {
  label: string;
  entries: Entry[];
  empty: ReactNode;
  /** Shows who did it, in place of their plain name. */
  who?(person: NonNullable<Entry["actor"]>): ReactNode;
}

function What(entry: Entry): ReactNode {
  const { sentence, rest } = describe(entry);
  return (
    <>
      {sentence}
      {rest && <small className={styles.below}>{rest}</small>}
    </>
  );
}

export function Entries({ label, entries, empty, who = ({ name }) => name }: EntriesProps): ReactNode {
  return (
    <Table
      label={label}
      rows={entries}
      keyOf={({ id }) => id}
      empty={empty}
      columns={[
        { heading: text.what, cell: (entry) => <What {...entry} /> },
        { heading: text.who, cell: ({ actor }) => (actor ? who(actor) : <span className="muted">{text.system}</span>) },
        { heading: text.when, kind: "short", cell: ({ at }) => formatDateTime(at) },
      ]}
    />
  );
}
