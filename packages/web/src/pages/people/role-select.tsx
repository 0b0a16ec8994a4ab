import type { Role } from "@picofleet/protocol";
import type { ReactNode } from "react";
import { roleNames } from "../../lib/common-words.ts";
import { isAtLeast, ROLES, useMe } from "../../lib/me.ts";
import { Select } from "../../ui/field.tsx";
import { shared } from "./words.ts";

/** A form's `role`, up to the user's own. */
export function RoleSelect({ initial, hint }: { initial: Role; hint?: string }): ReactNode {
  const me = useMe();
  return (
    <Select label={shared.role} name="role" defaultValue={initial} hint={hint}>
      {ROLES.filter((role) => isAtLeast(me, role)).map((role) => (
        <option key={role} value={role}>
          {roleNames[role]}
        </option>
      ))}
    </Select>
  );
}
