import { type ReactNode, useState } from "react";
import {
  Button,
  Checkbox,
  Combobox,
  NameDialog,
  NumberField,
  Section,
  Select,
} from "../../controls";
import { amended, entriesOf, type Named, type Spread } from "../../editing/format";
import { CLIPS, PROPS } from "../sheets/choices";
import type { Bound } from "../sheets/entry";
import { PartName } from "../sheets/PartName";
import type { Character } from "./character";

const THING_POSTURES = ["lit", "open", "locked", "stocked"];

interface SpreadProps extends Bound<Spread> {
  label: string;
  hidesLabel?: boolean;
  /** What it is while the file says nothing. */
  usual: Spread;
  unit?: string;
}

/** A number; or, given an upper end too, one that is drawn for each object. */
export function SpreadField({ label, value, usual, onChange, ...rest }: SpreadProps): ReactNode {
  const spread = value ?? usual;
  const [low, high] = typeof spread === "number" ? [spread] : spread.between;
  const write = (from: number, to?: number): unknown =>
    onChange(
      to === undefined || to === from
        ? from
        : { between: [Math.min(from, to), Math.max(from, to)] },
    );
  const shared = { ...rest, step: 0.1 };
  return (
    <>
      <NumberField
        {...{ ...shared, label, placeholder: `${low}` }}
        value={value === undefined ? undefined : low}
        onChange={(from) => (from === undefined ? onChange(undefined) : write(from, high))}
      />
      <NumberField
        {...shared}
        label={`${label}, up to`}
        placeholder={high === undefined ? "or up to…" : `${high}`}
        value={value === undefined ? undefined : high}
        onChange={(to) => write(low, to)}
      />
    </>
  );
}

/** The state that each of them starts with. */
export function Traits({ character }: { character: Character }): ReactNode {
  const { entry, catalogue, type, isType } = character;
  const [adding, setAdding] = useState<"trait" | "flag" | null>(null);
  const state = new Map(catalogue.stateOf(type));
  for (const [key, value] of entriesOf(entry.value.state)) {
    state.set(key, state.get(key) ?? { value, from: type });
  }
  const rows = (noun: "trait" | "flag"): ReactNode => (
    <div className="rows">
      {[...state]
        .filter(([, { value }]) => (typeof value === "boolean") === (noun === "flag"))
        .map(([name, { value: usual, from }]) => (
          <StateRow key={name} {...{ character, name, usual, from }} />
        ))}
      {isType && (
        <Button icon="plus" className="link" onClick={() => setAdding(noun)}>
          Add a {noun}
        </Button>
      )}
    </div>
  );
  return (
    <>
      <Section
        title="Traits"
        hint="Numbers, usually from 0 to 1. Give a range, and each gets their own."
      >
        {rows("trait")}
      </Section>
      <Section title="Flags" hint="Ticked if it is true at the start.">
        {rows("flag")}
      </Section>
      {isType && <Shows character={character} />}
      {adding && (
        <NameDialog
          title={`New ${adding}`}
          verb="Create"
          initial={adding === "flag" ? "hungry" : "courage"}
          isTaken={(name) => state.has(name)}
          onName={(name) => entry.field("state", name).onChange(adding === "flag" ? false : 0.5)}
          onClose={() => setAdding(null)}
        />
      )}
    </>
  );
}

interface StateProps {
  character: Character;
  name: string;
  usual: boolean | Spread;
  from: string;
}

function StateRow({ character, name, usual, from }: StateProps): ReactNode {
  const { entry, catalogue, ancestors, type, isType } = character;
  const field = entry.field<never>("state", name);
  const isOwn = field.value !== undefined;
  const isInherited = ancestors.some((each) => catalogue.types.get(each)?.state?.[name] != null);
  const isDeclared = isType && isOwn && !isInherited;
  return (
    <div className="row trait">
      {isDeclared ? (
        <PartName entry={entry} at="state" name={name} />
      ) : (
        <span>
          {name} {!isOwn && <small>from {isType && from === type ? "the library" : from}</small>}
        </span>
      )}
      {typeof usual === "boolean" ? (
        <Checkbox
          label={name}
          hidesLabel
          value={field.value ?? usual}
          onChange={field.onChange as () => void}
        />
      ) : (
        <SpreadField {...field} {...{ label: name, hidesLabel: true, usual }} />
      )}
      <Button
        icon={isDeclared ? "close" : "undo"}
        hint={`${isDeclared ? "Remove" : "Reset"} ${name}`}
        disabled={!isOwn}
        onClick={() => field.onChange(undefined)}
      />
    </div>
  );
}

function Shows({
  character: { entry, catalogue, type, kind },
}: {
  character: Character;
}): ReactNode {
  const shows = entriesOf(entry.value.shows);
  const flags = [...catalogue.stateOf(type)].flatMap(([key, { value }]) =>
    typeof value === "boolean" && !entry.value.shows?.[key] ? key : [],
  );
  const first = kind === "actor" ? { holds: "apple" } : { posture: "lit" };
  return (
    <Section
      title="What flags show"
      hint="Seen for as long as the flag is true. A posture rules out walking."
    >
      {shows.map(([flag, shown]) => {
        const { path, onChange } = entry.field<Named<string>>("shows", flag);
        const part = (key: keyof typeof shown, label: string) => ({
          ...{ path, label, none: "Nothing", value: shown[key] },
          onChange: (value?: string) => onChange(amended(shown, key, value)),
        });
        return (
          <fieldset key={flag} className="row labelled" aria-label={`While ${flag}`}>
            <span>{flag}</span>
            {kind === "actor" ? (
              <>
                <Combobox {...part("holds", "Holds")} options={PROPS} allowsOther />
                <Combobox {...part("drops", "Drops")} options={PROPS} allowsOther />
                <Combobox {...part("posture", "Posture")} options={CLIPS} />
              </>
            ) : (
              <Select {...part("posture", "Looks")} options={THING_POSTURES} />
            )}
            <Button
              icon="close"
              hint={`Show nothing for ${flag}`}
              onClick={() => onChange(undefined)}
            />
          </fieldset>
        );
      })}
      <Combobox
        label="Show a flag"
        hidesLabel
        placeholder="Add a flag to show"
        options={flags}
        value={undefined}
        onChange={(flag = "") => entry.field("shows", flag).onChange(first)}
      />
    </Section>
  );
}
