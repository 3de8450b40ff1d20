import type { ReactNode } from "react";
import { Scroll, Section } from "../../controls";
import type { Condition } from "../../editing/format";
import type { Path } from "../../editing/json";
import { unquoted } from "../../editing/names";
import { PhraseList, roleOf } from "../phrases";
import { useEntry } from "../sheets/entry";
import { Heading } from "../sheets/Heading";

/** A named condition. Its name is written as it is used: `fears(a, b)`. */
export function ConditionSheet({ path }: { path: Path }): ReactNode {
  const entry = useEntry<Condition>(path);
  const names = /\((.*)\)/.exec(entry.name)?.[1].split(",") ?? [];
  const roles = names.map((name) => roleOf(unquoted(name.trim()), "any"));
  const field = entry.field<Condition>();
  return (
    <>
      <Heading entry={entry} noun="Named condition" />
      <Scroll>
        <Section title="Holds if" hint="Any other condition can use this one by its name.">
          <PhraseList
            {...field}
            label="Conditions"
            hidesLabel
            scope={{ roles, params: [] }}
            onChange={(lines = []) => field.onChange(lines)}
          />
        </Section>
      </Scroll>
    </>
  );
}
