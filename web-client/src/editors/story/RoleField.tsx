import { type ReactNode, useMemo } from "react";
import { Button, Combobox, Row } from "../../controls";
import type { Role } from "../../editing/catalogue";
import type { StepEntry } from "../../editing/format";
import { withArticle } from "../../editing/wording";
import { isVariable, partOf } from "./casting";
import { useObjectItems } from "./items";
import type { Script } from "./script";
import { Tokens } from "./Tokens";
import { useWriter } from "./writer";

interface RoleFieldProps {
  script: Script;
  name: string;
  step: StepEntry;
  role: Role;
}

/** Those who fit come first. A name that begins with `?` may be typed too. */
export function RoleField({ script, name, step, role }: RoleFieldProps): ReactNode {
  const writer = useWriter();
  const { casting } = script;
  const objects = useObjectItems(casting);
  const variables = [...new Set([...script.cast.filter(isVariable), `?${role.name}`])].join("\n");
  const options = useMemo(() => {
    const fitting = casting.catalogue.heirsOf(role.type);
    const whyNot = `not ${withArticle(role.type)}`;
    const fits = ({ value }: { value: string }): boolean =>
      fitting.has(casting.typeOf(value) ?? "");
    return [
      ...objects.filter(fits),
      ...variables
        .split("\n")
        .map((value) => ({ value, hint: "the same in every step", group: "Cast at play" })),
      ...objects
        .filter((item) => !fits(item))
        .map((item) => ({ ...item, whyNot, group: "Wrong for the role" })),
    ];
  }, [casting, objects, variables, role.type]);
  const part = partOf(step, role.name);
  const size = role.group && [...new Set(role.group)].join(" to ");
  return (
    <div>
      <Row>
        <Combobox
          label={role.name}
          options={options}
          allowsOther
          none={role.group ? undefined : `Any ${role.type === "any" ? "object" : role.type}`}
          placeholder={size && `Add (${size})`}
          value={role.group ? undefined : part[0]}
          onChange={(object) =>
            object ? writer.cast(name, object, role.name) : writer.uncast(name, role.name)
          }
        />
        <Button
          icon="target"
          hint={`Pick ${role.name} in the 3D view`}
          onClick={() => writer.pick(name, role)}
        />
      </Row>
      <Tokens
        of={role.name}
        names={role.group ? part : []}
        labelOf={(object) => casting.world.titleOf(object)}
        onRemove={(object) => writer.uncast(name, role.name, object)}
      />
    </div>
  );
}
