import type { ReactNode } from "react";
import type { Point } from "../../common/geometry";
import {
  Button,
  Checkbox,
  NumberField,
  Scroll,
  Section,
  TextField,
  useEntryActions,
  Warnings,
} from "../../controls";
import { isMerged } from "../../editing/adoption";
import { rolesOf } from "../../editing/catalogue";
import { set } from "../../editing/changes";
import {
  amended,
  entriesOf,
  freshName,
  listOf,
  type Names,
  type Spread,
  USUAL_SPEED,
} from "../../editing/format";
import type { Path } from "../../editing/json";
import { useTools } from "../../studio/context";
import { useCatalogue, useSection } from "../../studio/hooks";
import { typeOptions } from "../sheets/choices";
import { Heading } from "../sheets/Heading";
import { NameList } from "../sheets/Lists";
import { usePages } from "../sheets/pages";
import { Shelf } from "../sheets/Shelf";
import { type Character, useCharacter, useCharacters } from "./character";
import { Looks } from "./Looks";
import { SpreadField, Traits } from "./Traits";

const PAGES = { General: [], Traits: ["state", "shows"], Look: ["look"] };

export function Types(): ReactNode {
  const { draft } = useTools();
  const catalogue = useCatalogue();
  const actions = useEntryActions((name) => catalogue.types.has(name));
  const add = (): void => actions.add(["types"], "type", "local", { is: "actor" });
  return (
    <>
      <Shelf
        label="Types"
        items={useCharacters()}
        making={{ noun: "type", run: add }}
        menuFor={(path) => (draft.read(path) && !isMerged(path) ? actions.menuFor(path) : [])}
        sheetFor={(path) => <TypeSheet path={path} />}
        welcome={{
          icon: "person",
          title: "Who lives here?",
          text: "A type is a kind of person, animal or thing, with its traits and its look. Choose one, or make your own.",
        }}
      />
      {actions.dialog}
    </>
  );
}

function TypeSheet({ path }: { path: Path }): ReactNode {
  const character = useCharacter(path);
  const { entry, isType, type, kind, catalogue } = character;
  const [page, pages] = usePages(path, PAGES);
  const parents = typeOptions(catalogue).filter(({ value }) => !catalogue.isA(value, type));
  return (
    <>
      <Heading entry={entry} noun={isType ? "Type" : `One ${type}`}>
        {pages}
      </Heading>
      <Scroll>
        {page === "Traits" && <Traits character={character} />}
        {page === "Look" && <Looks character={character} />}
        {page === "General" && (
          <>
            <Section title="General">
              <Warnings path={path} />
              {!isType && <TextField {...entry.field<string>("title")} label="Title" />}
              <TextField {...entry.field<string>("about")} label="About" isMultiline />
              {isType && !isMerged(path) && (
                <NameList
                  {...entry.field<Names>("is")}
                  label="Is a kind of"
                  placeholder="Add a parent"
                  hint="It has all that its parents have. Unless one of them is an actor, it is a thing."
                  options={parents}
                  isRanked
                />
              )}
            </Section>
            {kind === "actor" && <Body character={character} />}
            {kind === "thing" && type !== "any" && <Bulk character={character} />}
            {isType && <Spots character={character} />}
            {isType && <Affordances character={character} />}
          </>
        )}
      </Scroll>
    </>
  );
}

function Body({
  character: { entry, catalogue, type, inherited },
}: {
  character: Character;
}): ReactNode {
  const { field, value } = entry;
  const sight = (key: "range" | "angle", usual: number) => ({
    ...field<number>("sight", key),
    placeholder: `${inherited("sight")?.[key] ?? usual}`,
    onChange: (next?: number) => field("sight").onChange(amended(value.sight, key, next)),
  });
  const events = [...catalogue.events, ...catalogue.affordanceEvents].flatMap(([name, event]) =>
    rolesOf(event).some((role) => !role.passive && catalogue.isA(type, role.type)) ? name : [],
  );
  const usual = listOf(inherited("routine")).join(", ") || "stand still";
  return (
    <Section title="Body and habits">
      <div className="fields">
        <SpreadField
          {...field<Spread>("speed")}
          label="Speed"
          unit="m/s"
          usual={inherited("speed") ?? USUAL_SPEED}
        />
        <NumberField {...sight("range", 10)} label="Sees as far as" unit="m" min={0} max={500} />
        <NumberField
          {...sight("angle", 135)}
          label="Field of view"
          unit="°"
          min={0}
          max={360}
          step={5}
        />
      </div>
      <NameList
        {...field<Names>("routine")}
        label="Routine"
        placeholder="Add an event"
        hint={`When idle they do the first of these that can start. With none: ${usual}.`}
        options={events.sort()}
        isRanked
      />
    </Section>
  );
}

function Bulk({ character: { entry, inherited, type } }: { character: Character }): ReactNode {
  const { draft } = useTools();
  const supplies = entriesOf(useSection("palette"));
  const footprint = entry.field<Point>("footprint");
  const size = footprint.value ?? inherited("footprint");
  const supply = supplies.find(([, each]) => each.type === type)?.[0];
  const side = (index: number, label: string): ReactNode => (
    <NumberField
      {...{
        label,
        unit: "m",
        min: 0,
        step: 0.1,
        path: footprint.path,
        placeholder: `${size?.[index] ?? "Loose"}`,
      }}
      value={footprint.value?.[index]}
      onChange={(metres) =>
        footprint.onChange(
          metres === undefined
            ? metres
            : ((size ?? [metres, metres]).with(index, metres) as unknown as Point),
        )
      }
    />
  );
  const offer = (isOffered?: boolean): unknown =>
    draft.edit(
      set(
        ["palette", supply ?? draft.freshName(["palette"], type)],
        isOffered ? { type } : undefined,
      ),
    );
  return (
    <Section
      title="Size"
      hint="With a depth and a width it blocks the way. Without, it can be picked up."
    >
      <div className="fields">
        {side(0, "Depth")}
        {side(1, "Width")}
        <NumberField
          {...entry.field<number>("height")}
          label="Height"
          unit="m"
          min={0}
          step={0.1}
          placeholder={`${inherited("height") ?? 1}`}
        />
      </div>
      {!size && (
        <Checkbox label="Players can bring one in" value={supply !== undefined} onChange={offer} />
      )}
    </Section>
  );
}

function Spots({ character: { entry } }: { character: Character }): ReactNode {
  const spots = entriesOf(entry.value.spots);
  const add = (): unknown =>
    entry
      .field(
        "spots",
        freshName("spot", (name) => spots.some(([each]) => each === name)),
      )
      .onChange({ at: [1, 0] });
  return (
    <Section
      title="Spots"
      hint="Places to stand at, besides front, behind, left and right."
      startsOpen={spots.length > 0}
    >
      <div className="rows">
        {spots.map(([name]) => {
          const part = (...keys: Path) => entry.field<number>("spots", name, ...keys);
          return (
            <fieldset key={name} className="row labelled" aria-label={`Spot ${name}`}>
              <TextField
                label="Name"
                required
                value={name}
                onChange={(to = name) => entry.rename(["spots", name], to)}
              />
              <NumberField {...part("at", 0)} label="Ahead" unit="m" step={0.1} required />
              <NumberField {...part("at", 1)} label="To the left" unit="m" step={0.1} required />
              <NumberField
                {...part("heading")}
                label="Facing"
                unit="°"
                step={15}
                placeholder="It"
              />
              <Button
                icon="close"
                hint={`Remove ${name}`}
                onClick={() => part().onChange(undefined)}
              />
            </fieldset>
          );
        })}
        <Button icon="plus" className="link" onClick={add}>
          Add a spot
        </Button>
      </div>
    </Section>
  );
}

function Affordances({ character: { catalogue, type } }: { character: Character }): ReactNode {
  const { bench } = useTools();
  return (
    <Section
      title="Affordances"
      hint="What can be done with it. These are edited in the Events tab."
    >
      <p className="links">
        {[...catalogue.affordancesOf(type)].map(([name, { from }]) => (
          <Button
            key={name}
            className="link"
            onClick={() => bench.reveal(["types", from, "affordances", name])}
          >
            {name}
          </Button>
        ))}
      </p>
    </Section>
  );
}
