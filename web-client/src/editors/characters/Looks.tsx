import { type ReactNode, useMemo } from "react";
import { Color } from "three";
import type { Look } from "walkon-client";
import { inWords } from "../../common/words";
import { Checkbox, ColorField, Combobox, NumberField, Section, Select } from "../../controls";
import type { LookEntry } from "../../editing/format";
import { lookOf, lookOfTypes, restyled } from "../../editing/looks";
import { STYLES } from "../../figures/looks";
import { PROP_NAMES } from "../../figures/props";
import { MODELS } from "../../set/things";
import { pictureOf, portraitOf } from "../sheets/portrait";
import type { Character } from "./character";

const SAMPLES = [1, 2, 3, 4];
const COLORS = { top: "Top", bottom: "Bottom", skin: "Skin", hair: "Hair" };

/** What a character's look is, what its type has given to that, and the makings of its fields. */
function fittingOf({ entry, catalogue, ancestors }: Character) {
  const { value: written, onChange: restyle } = entry.field<LookEntry>("look");
  const own = lookOf(written);
  const given = lookOfTypes(catalogue, ancestors);
  const look = { ...given, ...own };
  const part = <Value,>(key: string, label = inWords(key)) => ({
    label,
    value: own[key] as Value | undefined,
    onChange: (value: Value | undefined) => restyle(restyled(written, key, value)),
  });
  const color = (key: string, label: string): ReactNode => {
    const hex = (paint: unknown) =>
      paint ? `#${new Color(`${paint}`).getHexString()}` : undefined;
    return (
      <ColorField
        key={key}
        {...part(key, label)}
        value={hex(own[key])}
        byDefault={hex(given[key])}
      />
    );
  };
  const usual = (key: string, otherwise: string): string =>
    given[key] === undefined ? otherwise : `As its type: ${given[key]}`;
  return { look, given, part, color, usual };
}

export function Looks({ character }: { character: Character }): ReactNode {
  const { kind, type } = character;
  const { look, given, part, color, usual } = fittingOf(character);
  return (
    <Section
      title="Look"
      hint={kind === "actor" ? "Whatever you leave open differs from one to the next." : undefined}
    >
      <Pictures {...{ character, look }} />
      {kind !== "actor" ? (
        <div className="fields">
          <Combobox
            {...part<string>("model")}
            none={usual("model", `By its name: ${type}`)}
            options={[...Object.keys(MODELS), ...PROP_NAMES].sort()}
          />
          {color("color", "Colour")}
        </div>
      ) : (
        <FigureFields {...{ look, given, part, color, usual }} />
      )}
    </Section>
  );
}

function FigureFields({
  look,
  given,
  part,
  color,
  usual,
}: ReturnType<typeof fittingOf>): ReactNode {
  const isDog = look.model === "dog";
  return (
    <>
      <div className="fields">
        <Select
          {...part<string>("model", "Figure")}
          none={usual("model", "person")}
          options={given.model ? ["person", "dog"] : ["dog"]}
        />
        <NumberField
          {...part<number>("height")}
          unit="m"
          min={0.2}
          max={3}
          step={0.05}
          placeholder={`${given.height ?? "Any"}`}
        />
        {isDog ? (
          color("color", "Coat")
        ) : (
          <div className="level-with-fields">
            <Checkbox
              {...part<boolean>("mask", "Bandit's mask")}
              value={Boolean(look.mask)}
              onChange={(mask) =>
                part("mask").onChange(mask === Boolean(given.mask) ? undefined : mask)
              }
            />
          </div>
        )}
      </div>
      {!isDog && (
        <div className="fields">
          {Object.entries(STYLES).map(([key, options]) => (
            <Select key={key} {...part<string>(key)} none={usual(key, "Any")} options={options} />
          ))}
          {Object.entries(COLORS).map(([key, label]) => color(key, label))}
        </div>
      )}
    </>
  );
}

function Pictures({ character, look }: { character: Character; look: Look }): ReactNode {
  const {
    entry: { name, value },
    kind,
    isType,
  } = character;
  const isOne = !isType && value.count === undefined;
  const text = JSON.stringify(look);
  const pictures = useMemo(() => {
    const names = isOne ? [name] : SAMPLES.map((number) => `${name}_${number}`);
    return kind === "actor"
      ? names.map((each) => [each, portraitOf(each, JSON.parse(text))])
      : [[name, pictureOf(name, JSON.parse(text))]];
  }, [name, kind, isOne, text]);
  return (
    <div className="portraits">
      {pictures.map(([each, url]) => (
        <img key={each} src={url} alt={`How ${each} looks`} />
      ))}
    </div>
  );
}
