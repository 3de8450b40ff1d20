import { type ReactNode, useState } from "react";
import { Button, Checkbox, Combobox, NumberField } from "../../controls";
import { type Role, rolesOf, termsOf, writeRole } from "../../editing/catalogue";
import { remove, set } from "../../editing/changes";
import { freshName, type Named } from "../../editing/format";
import { placeInWords } from "../../editing/wording";
import { useTools } from "../../studio/context";
import { useCatalogue } from "../../studio/hooks";
import { typeOptions } from "./choices";
import type { Entry } from "./entry";
import { PartName } from "./PartName";

const MAX_GROUP = 64;

interface RolesProps {
  entry: Entry<unknown>;
  /** The entry's key, and what one of them is called. */
  at: string;
  noun: string;
}

/** An event's roles, or a rule's recruits. */
export function Roles({ entry, at, noun }: RolesProps): ReactNode {
  const roles = rolesOf({ roles: entry.field<Named<string>>(at).value });
  const add = (): void => {
    const stem = at !== "roles" ? "partner" : roles.length > 0 ? "other" : "who";
    const name = freshName(stem, (each) => roles.some((role) => role.name === each));
    void entry.edit(set([...entry.path, at, name], "actor"));
  };
  return (
    <div className="rows">
      {roles.map((role) => (
        <RoleRow key={role.name} {...{ entry, at, noun, role }} />
      ))}
      <Button icon="plus" className="link" onClick={add}>
        Add a {noun}
      </Button>
    </div>
  );
}

function RoleRow({ entry, at, noun, role }: RolesProps & { role: Role }): ReactNode {
  const { name } = role;
  const catalogue = useCatalogue();
  const { session } = useTools();
  const [isOpen, setOpen] = useState(false);
  const { path, onChange } = entry.field<string>(at, name);
  const change = (news: Partial<Role>) => onChange(writeRole({ ...role, ...news }));
  const discard = async (): Promise<void> => {
    const refusal = await entry.edit(remove(path));
    if (refusal?.faults.length) {
      refusal.isShown = true;
      const places = new Set(refusal.faults.map(({ pointer }) => placeInWords(pointer)));
      session.complain(
        `The ${noun} ${name} is still used. Change these first:\n${[...places].join("\n")}`,
      );
    }
  };
  return (
    <fieldset aria-label={`${noun} ${name}`}>
      <div className="row">
        <PartName {...{ entry, at, name }} />
        <Combobox
          label={`Type of ${name}`}
          hidesLabel
          options={typeOptions(catalogue)}
          path={path}
          value={role.type}
          onChange={(type) => change({ type })}
        />
        <Button
          className="disclosure"
          hint="How many, and whether the event controls them"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          {termsOf(role).join(" ") || "one"}
        </Button>
        <Button icon="close" hint={`Remove ${name}`} onClick={discard} />
      </div>
      {isOpen && <Terms {...{ role, change }} />}
    </fieldset>
  );
}

/** How many take a role, and whether the event controls them. */
function Terms({ role, change }: { role: Role; change(news: Partial<Role>): unknown }): ReactNode {
  const [least, most] = role.group ?? [1, 1];
  const resize = (low: number, high: number) =>
    change({ group: low === 1 && high === 1 ? undefined : [low, high] });
  const size = { isWhole: true, max: MAX_GROUP, required: true };
  return (
    <div className="aside fields">
      <NumberField
        {...size}
        label="At least"
        min={0}
        value={least}
        onChange={(low = 1) => resize(low, Math.max(low, most))}
      />
      <NumberField
        {...size}
        label="At most"
        min={1}
        value={most}
        onChange={(high = 1) => resize(Math.min(least, high), high)}
      />
      <Checkbox
        label="Passive"
        hint="Goes on with what they were doing."
        value={role.passive}
        onChange={(passive) => change({ passive })}
      />
      <Checkbox
        label="Implicit"
        hint="Never cast by hand: follows from the conditions."
        value={role.implicit}
        onChange={(implicit) => change({ implicit })}
      />
    </div>
  );
}
