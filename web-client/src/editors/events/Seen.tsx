import type { ReactNode } from "react";
import { Checkbox, NumberField, Select, TimeField } from "../../controls";
import { rolesOf } from "../../editing/catalogue";
import type { Condition, EventEntry, Names, Time } from "../../editing/format";
import { PhraseList } from "../phrases";
import { useVocabulary } from "../phrases/vocabulary";
import type { Entry } from "../sheets/entry";
import { NameList } from "../sheets/Lists";
import { TraitTable } from "../sheets/TraitTable";
import { scopeOf } from "./setting";

const SCOPES = [
  { value: "global", label: "Every witness" },
  { value: "targeted", label: "Only those it is done to" },
  { value: "neutral", label: "Nobody" },
];

/** What witnesses make of an event. */
export function Seen({ entry }: { entry: Entry<EventEntry> }): ReactNode {
  const words = useVocabulary(scopeOf(entry));
  const { seen } = entry.value;
  const roles = rolesOf(entry.value);
  const names = roles.map(({ name }) => name);
  const field = <Part,>(...keys: string[]) => entry.field<Part>("seen", ...keys);
  const doers = roles.filter(({ passive }) => !passive);
  const first = doers.length === 1 ? {} : { by: (doers[0] ?? roles[0])?.name };
  const isPassing = seen?.persistent === false || (seen?.lasts ?? null) !== null;
  const lasts = field<Time>("lasts");
  const { persistent: _, lasts: __, ...lasting } = seen ?? {};
  return (
    <>
      <Checkbox
        label="Others notice it"
        hint="Witnesses remember who did it, and their rules can answer it."
        path={field().path}
        value={Boolean(seen)}
        onChange={(isSeen) => field().onChange(isSeen ? first : undefined)}
      />
      {seen && (
        <>
          <div className="fields">
            <Select
              {...field<string>("by")}
              label="The doer"
              none={doers.length === 1 ? doers[0].name : undefined}
              options={names}
            />
            <NumberField
              {...field<number>("heard")}
              label="Heard within"
              unit="m"
              min={0}
              placeholder="0"
            />
            <TimeField
              {...lasts}
              label="An opinion lasts"
              placeholder={isPassing ? "1s" : "For good"}
              onChange={(time) =>
                field().onChange(time ? { ...lasting, persistent: false, lasts: time } : lasting)
              }
            />
          </div>
          <Opinion {...{ entry, seen, names }} />
          <PhraseList
            {...field<Condition>("while")}
            label="It shows only while"
            scope={words}
            hint="Such as near(a, b, 2), to leave out the walk that leads up to it."
          />
        </>
      )}
    </>
  );
}

interface OpinionProps {
  entry: Entry<EventEntry>;
  seen: NonNullable<EventEntry["seen"]>;
  /** Of the event's roles. */
  names: readonly string[];
}

/** Whose opinion of the doer changes, and by how much. */
function Opinion({ entry, seen, names }: OpinionProps): ReactNode {
  return (
    <div className="fields broad">
      <TraitTable
        entry={entry}
        at={["seen", "change"]}
        label="Opinion of the doer changes by"
        hint="An opinion runs from 0 to 1."
        initial={0.2}
        step={0.1}
      />
      <div className="rows">
        <Select
          {...entry.field<string>("seen", "scope")}
          label="Whose opinion changes"
          none={SCOPES[seen.target ? 1 : 0].label.concat(", by default")}
          options={SCOPES}
        />
        {(seen.scope === "targeted" || seen.target) && (
          <NameList
            {...entry.field<Names>("seen", "target")}
            label="Done to"
            placeholder="Add a role"
            options={names}
          />
        )}
      </div>
    </div>
  );
}
