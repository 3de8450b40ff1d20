import type { ReactNode } from "react";
import type { SceneObject } from "walkon-client";
import type { Point } from "../../../common/geometry";
import { inWords } from "../../../common/words";
import {
  Button,
  Checkbox,
  Combobox,
  NumberField,
  Row,
  Section,
  TextField,
} from "../../../controls";
import { remove, set } from "../../../editing/changes";
import type { ObjectEntry, Spread } from "../../../editing/format";
import { MOST_OBJECTS, USUAL_SPEED } from "../../../editing/format";
import type { Path } from "../../../editing/json";
import { lookOfType } from "../../../editing/looks";
import { STYLES } from "../../../figures/looks";
import { MODELS } from "../../../set/things";
import { usePart, useSection, useWorld } from "../../../studio/hooks";
import { useBoard, useBoardState } from "../board";
import { familyOf, layoutOf, type Piece } from "../pieces";
import { onGrid } from "../plan/snapping";
import { tintsOf } from "../tints";
import { LookChoice, LookColor, NameField, PairField, useLook } from "./fields";

const TINTS = ["top", "bottom", "skin", "hair"];

export function ObjectForm({ piece }: { piece: Piece }): ReactNode {
  const { path, name } = piece;
  const catalogue = useBoardState("catalogue");
  const entry = usePart<ObjectEntry>(path) ?? {};
  const world = useWorld();
  const type = entry.type ?? world.objectNamed(name)?.type ?? "actor";
  const types = [...catalogue.types.keys()]
    .filter((each) => catalogue.kindOf(each) !== "crowd")
    .map((value) => ({ value, hint: catalogue.kindOf(value) }));
  return (
    <>
      <Section title="General">
        <Row>
          <NameField piece={piece} />
          <Combobox label="Type" path={[...path, "type"]} value={type} options={types} />
        </Row>
        <TextField label="Title" path={[...path, "title"]} placeholder="What viewers call it" />
      </Section>
      <PlaceSection {...{ path, entry }} />
      <Traits {...{ path, type }} />
    </>
  );
}

/** Of an object that has no entry of its own. Changing one of a family gives it one. */
export function ExtraForm({ object: { name, type } }: { object: SceneObject }): ReactNode {
  const { bench } = useBoard().studio;
  const path = ["objects", name];
  const family = familyOf(name);
  const layout = layoutOf(name, useSection("layouts"));
  const isOwn = usePart(["objects", family]) !== undefined;
  const source = isOwn ? ["objects", family] : layout ? ["layouts", layout] : ["palette", family];
  const isMember = family !== name && source[0] !== "palette";
  return (
    <>
      <Section title="General">
        <p>
          This comes from{" "}
          <Button className="link" onClick={() => bench.reveal(source)}>
            {source[1]}
          </Button>
          .{isMember && " What you change here is for this one alone."}
        </p>
        {isMember && <TextField label="Title" path={[...path, "title"]} />}
      </Section>
      {isMember && <Traits {...{ path, type }} />}
    </>
  );
}

function PlaceSection({ path, entry }: { path: Path; entry: ObjectEntry }): ReactNode {
  const board = useBoard();
  const { draft } = board.studio;
  const [at, zone] = [
    [...path, "at"],
    [...path, "in"],
  ];
  // Zones are told from the other two choices by a prefix, since any text may name one.
  const options = [
    { value: "point", label: "At a point" },
    { value: "anywhere", label: entry.type ? "Anywhere" : "As its family" },
    ...useWorld().scene.zones.map(({ name }) => ({ value: `in ${name}`, label: `In ${name}` })),
  ];
  const choose = (choice = ""): unknown =>
    draft.edit(
      choice === "point" ? set(at, onGrid(board, board.lens.centre)) : remove(at),
      set(zone, /^in (.*)/s.exec(choice)?.[1]),
    );
  return (
    <Section title="Place">
      <Combobox
        label="Starts"
        options={options}
        value={entry.at ? "point" : entry.in ? `in ${entry.in}` : "anywhere"}
        onChange={choose}
      />
      {entry.at && (
        <PairField
          labels={["X", "Y"]}
          value={entry.at}
          onChange={(to) => draft.edit(set(at, to))}
        />
      )}
      <Row>
        <SpreadField
          label="Heading"
          path={[...path, "heading"]}
          usual={entry.at ? 0 : { between: [0, 360] }}
          unit="°"
          step={15}
        />
        {entry.type && (
          <NumberField
            label="Count"
            path={[...path, "count"]}
            placeholder="1"
            min={0}
            max={MOST_OBJECTS}
            isWhole
          />
        )}
      </Row>
    </Section>
  );
}

interface TraitsProps {
  path: Path;
  type: string;
}

/** What an object has from its type, and may change. */
function Traits(props: TraitsProps): ReactNode {
  return (
    <>
      <LookSection {...props} />
      <BodySection {...props} />
      <StateSection {...props} />
    </>
  );
}

function LookSection({ path, type }: TraitsProps): ReactNode {
  const catalogue = useBoardState("catalogue");
  const [own] = useLook(path);
  const look = { ...lookOfType(catalogue, type), ...own };
  const tints = tintsOf(String(path.at(-1)), look);
  const isActor = catalogue.kindOf(type) === "actor";
  return (
    <Section title="Look" startsOpen>
      <LookChoice
        entry={path}
        name="model"
        label="Model"
        words={isActor ? ["person", "dog"] : Object.keys(MODELS)}
        none="As its type"
      />
      {isActor && look.model !== "dog" ? (
        <div className="pairs">
          {TINTS.map((name, at) => (
            <LookColor
              key={name}
              entry={path}
              name={name}
              label={inWords(name)}
              byDefault={tints[at]}
            />
          ))}
          {Object.entries(STYLES).map(([name, words]) => (
            <LookChoice
              key={name}
              entry={path}
              {...{ name, words }}
              label={inWords(name)}
              none="Default"
            />
          ))}
        </div>
      ) : (
        <LookColor entry={path} name="color" label="Colour" />
      )}
    </Section>
  );
}

function BodySection({ path, type }: TraitsProps): ReactNode {
  const { draft } = useBoard().studio;
  const catalogue = useBoardState("catalogue");
  const isActor = catalogue.kindOf(type) === "actor";
  const footprint = usePart<Point>([...path, "footprint"]) ?? catalogue.trait(type, "footprint");
  return (
    <Section title="Body" startsOpen={false}>
      {isActor ? (
        <SpreadField
          label="Speed"
          path={[...path, "speed"]}
          usual={catalogue.trait(type, "speed") ?? USUAL_SPEED}
          unit="m/s"
          step={0.1}
        />
      ) : (
        <SpreadField
          label="Height"
          path={[...path, "height"]}
          usual={catalogue.trait(type, "height") ?? 1}
          unit="m"
          step={0.1}
        />
      )}
      {!isActor && footprint && (
        <PairField
          labels={["Depth", "Width"]}
          min={0}
          value={footprint}
          onChange={(size) => draft.edit(set([...path, "footprint"], size))}
        />
      )}
    </Section>
  );
}

function StateSection({ path, type }: TraitsProps): ReactNode {
  const state = [...useBoardState("catalogue").stateOf(type)];
  return (
    state.length > 0 && (
      <Section title="State at the start" startsOpen={false}>
        {state.map(([key, { value }]) => {
          const field = { label: key, path: [...path, "state", key] };
          return typeof value === "boolean" ? (
            <Checkbox key={key} {...field} byDefault={value} />
          ) : (
            <SpreadField key={key} {...field} usual={value} step={0.1} />
          );
        })}
      </Section>
    )
  );
}

interface SpreadProps {
  label: string;
  path: Path;
  usual: Spread;
  unit?: string;
  step: number;
}

/** A number, where the file or the type may have a range. */
function SpreadField({ usual, ...field }: SpreadProps): ReactNode {
  const own = usePart<Spread>(field.path);
  const shown = typeof own === "object" ? own : usual;
  return (
    <NumberField
      {...field}
      value={typeof own === "number" ? own : undefined}
      placeholder={typeof shown === "number" ? String(shown) : shown.between.join(" to ")}
    />
  );
}
