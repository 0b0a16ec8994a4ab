import { type ReactNode, useState } from "react";
import { useRoute } from "wouter";
import { words } from "../../lib/language.ts";
import { Choice } from "../../ui/choice.tsx";
import { Page } from "../../ui/page.tsx";
import { Invitations } from "./invitations.tsx";
import { PeopleList } from "./list.tsx";
import { Pairings } from "./pairings.tsx";
import { PersonPage } from "./person.tsx";
import { Roles } from "./roles.tsx";

const text = words({
  title: ["People", "成员"],
  intro: ["Who may use the assistant, and how much.", "谁可以使用助手，以及各自的权限和额度。"],
  view: ["View", "视图"],
});

const views = words({ people: ["Everybody", "所有人"], roles: ["What roles may do", "角色权限"] });

export default function PeoplePage(): ReactNode {
  const [, person] = useRoute("/admin/people/:id");
  const [view, setView] = useState<keyof typeof views>("people");
  if (person) return <PersonPage id={person.id} />;
  return (
    <Page
      title={text.title}
      intro={text.intro}
      actions={<Choice label={text.view} options={views} value={view} onChange={setView} />}
    >
      {view === "roles" ? (
        <Roles />
      ) : (
        <>
          <Pairings />
          <Invitations />
          <PeopleList />
        </>
      )}
    </Page>
  );
}
