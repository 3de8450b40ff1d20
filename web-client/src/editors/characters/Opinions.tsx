// What sways a mind: the deeds that it sees, where they are done, and how it feels.
import { type ReactNode, useState } from "react";
import { NameDialog, Scroll, Section, useEntryActions } from "../../controls";
import { create, set } from "../../editing/changes";
import { type EventEntry, entriesOf, type Named, namesOf } from "../../editing/format";
import type { Path } from "../../editing/json";
import { useTools } from "../../studio/context";
import { useCatalogue, useSection } from "../../studio/hooks";
import { Seen } from "../events/Seen";
import { NO_SCOPE, traitsIn } from "../phrases/scope";
import { useVocabulary } from "../phrases/vocabulary";
import { useEntry } from "../sheets/entry";
import { Heading } from "../sheets/Heading";
import { NumberTable } from "../sheets/Lists";
import { byGroup, Shelf } from "../sheets/Shelf";
import { TraitTable } from "../sheets/TraitTable";
import { useMotives } from "./motiveOptions";

const keysIn = (table: Named<number> | undefined): string => namesOf(table).join(", ");

export function Modifiers(): ReactNode {
  const items = [...useCatalogue().events].map(([name, { seen }]) => ({
    path: ["events", name],
    group: seen ? "Noticed" : "Unnoticed",
    hint: keysIn(seen?.change),
  }));
  return (
    <Shelf
      label="Modifiers"
      items={byGroup(items)}
      sheetFor={(path) => <ModifierSheet path={path} />}
      welcome={{
        icon: "eye",
        title: "What do witnesses think?",
        text: "Choose an event, and say how seeing it changes people's opinion of whoever did it.",
      }}
    />
  );
}

function ModifierSheet({ path }: { path: Path }): ReactNode {
  const entry = useEntry<EventEntry>(path);
  return (
    <>
      <Heading entry={entry} noun="Event" />
      <Scroll>
        <Section title="Witnesses">
          <Seen entry={entry} />
        </Section>
      </Scroll>
    </>
  );
}

export function Contexts(): ReactNode {
  const items = entriesOf(useSection("zones")).map(([name, { context }]) => ({
    path: ["zones", name],
    hint: keysIn(context),
  }));
  const next = items.length > 0 ? "Choose a zone." : "Draw a zone in the Stage tab first.";
  return (
    <Shelf
      label="Zones"
      items={byGroup(items)}
      sheetFor={(path) => <ContextSheet path={path} />}
      welcome={{
        icon: "zone",
        title: "Where is it judged differently?",
        text: `A shot on a firing range alarms nobody. A context makes deeds in a zone count for more or for less. ${next}`,
      }}
    />
  );
}

function ContextSheet({ path }: { path: Path }): ReactNode {
  const entry = useEntry(path);
  return (
    <>
      <Heading entry={entry} noun="Zone" />
      <Scroll>
        <Section
          title="Context"
          hint="Changes of opinion about deeds done here are multiplied: 0 cancels them, and 2 doubles them."
        >
          <TraitTable
            entry={entry}
            at={["context"]}
            label="Traits"
            hidesLabel
            initial={0}
            step={0.5}
            unit="×"
          />
        </Section>
      </Scroll>
    </>
  );
}

export function Feelings(): ReactNode {
  const { draft, bench } = useTools();
  const feelings = useSection("feelings");
  const traits = traitsIn(useVocabulary(NO_SCOPE));
  const actions = useEntryActions();
  const [isAdding, setAdding] = useState(false);
  const make = (name: string): unknown => {
    const trait = traits.includes(name) ? [] : [set(["types", "actor", "state", name], 0)];
    bench.select(["feelings", name]);
    return draft.edit(...trait, create(["feelings", name], {}));
  };
  return (
    <>
      <Shelf
        label="Feelings"
        items={byGroup(namesOf(feelings).map((name) => ({ path: ["feelings", name] })))}
        making={{ noun: "feeling", run: () => setAdding(true) }}
        menuFor={(path) => actions.menuFor(path).filter(({ isGrave }) => isGrave)}
        sheetFor={(path) => <FeelingSheet path={path} />}
        welcome={{
          icon: "bolt",
          title: "What moves them?",
          text: "A feeling is a trait that reorders motives: anger can put aggression first. Events raise and lower it with their effects.",
        }}
      />
      {actions.dialog}
      {isAdding && (
        <NameDialog
          title="New feeling"
          verb="Create"
          initial="anger"
          isTaken={(name) => namesOf(feelings).includes(name)}
          onName={make}
          onClose={() => setAdding(false)}
        >
          <small>If there is no trait of that name, every actor gets one, starting at 0.</small>
        </NameDialog>
      )}
    </>
  );
}

function FeelingSheet({ path }: { path: Path }): ReactNode {
  const entry = useEntry(path);
  return (
    <>
      <Heading entry={entry} noun="Feeling" />
      <Scroll>
        <Section
          title="Motives"
          hint={`How many places each moves up while ${entry.name} is 1. Below 0, it moves down.`}
        >
          <NumberTable
            {...{
              label: "Motives",
              hidesLabel: true,
              placeholder: "Add a motive",
              initial: 3,
              step: 1,
            }}
            fieldFor={entry.field}
            options={useMotives()}
          />
        </Section>
      </Scroll>
    </>
  );
}
