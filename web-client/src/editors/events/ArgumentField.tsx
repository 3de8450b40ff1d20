import type { ReactNode } from "react";
import { Combobox, type FieldProps, type Option, Select, TextField } from "../../controls";
import { quoted, unquoted } from "../../editing/names";
import { PhraseField } from "../phrases";
import { traitsIn, type Vocabulary } from "../phrases/scope";
import {
  CLIPS,
  castOptions,
  PROPS,
  paramsOfKind,
  writePoint,
  zoneOptions,
} from "../sheets/choices";
import { Pinned } from "../sheets/ValueField";
import { spoken } from "./leaf";
import { type Argument, PACES } from "./verbs";

const TIMES = ["0.5s", "1s", "2s", "3s", "5s", "10s", "30s", "60s"];
const DISTANCES = ["0.5m", "1m", "2m", "3m", "5m", "10m"];

interface ArgumentProps extends Omit<FieldProps<string>, "label"> {
  argument: Argument;
  words: Vocabulary;
}

/** One argument of a leaf, as it is written there. */
export function ArgumentField({ argument, words, ...rest }: ArgumentProps): ReactNode {
  const { label, kind, none } = argument;
  const field = { ...rest, label };
  const { value, onChange } = rest;
  if (kind === "condition" || kind === "effect") {
    return <PhraseField {...field} kind={kind} scope={words} />;
  }
  if (kind === "pace") {
    return <Select {...field} options={PACES} none={none} />;
  }
  if (kind === "text") {
    const lines = paramsOfKind(words, "text").map((param) => param.value);
    const write = (text: string): string => (lines.includes(text) ? quoted(text) : spoken(text));
    return (
      <TextField
        {...field}
        value={value && unquoted(value)}
        placeholder={none}
        required={none === undefined}
        hint={lines.length > 0 ? `Or a parameter: ${lines.join(", ")}` : undefined}
        onChange={(text) => onChange?.(text && write(text))}
      />
    );
  }
  const box = <Combobox {...field} options={optionsFor(words, kind)} none={none} allowsOther />;
  return kind === "place" ? (
    <Pinned label={label} onPick={(point) => onChange?.(writePoint(point))}>
      {box}
    </Pinned>
  ) : (
    box
  );
}

function optionsFor(words: Vocabulary, kind: Argument["kind"]): readonly Option[] {
  const named = (...options: readonly (readonly Option[])[]): Option[] =>
    options.flat().map((option) => ({ ...option, value: quoted(option.value) }));
  const amounts = (usual: readonly string[], range: string): Option[] => [
    ...named(paramsOfKind(words, "time", "number")),
    ...usual.map((value) => ({ value })),
    { value: range, hint: "at random" },
    ...members((type) => traitsIn(words, type), "Traits"),
  ];
  const members = (namesOf: (type: string) => string[], group: string): Option[] =>
    words.roles.flatMap(({ name, type }) =>
      namesOf(type).map((member) => ({ value: `${quoted(name)}.${quoted(member)}`, group })),
    );
  const everything = (): Option[] => {
    const all = named(castOptions(words, "any"));
    const spots = members((type) => words.catalogue.spotsOf(type), "Spots");
    const roleCount = words.roles.length;
    return [
      ...all.slice(0, roleCount),
      ...spots,
      ...named(zoneOptions(words)),
      ...all.slice(roleCount),
    ];
  };
  switch (kind) {
    case "time":
      return amounts(TIMES, "1s..4s");
    case "distance":
      return amounts(DISTANCES, "2m..4m");
    case "clip":
    case "prop":
      return named(paramsOfKind(words, "text"), kind === "clip" ? CLIPS : PROPS);
    case "zone":
      return named(zoneOptions(words));
    case "actor":
      return named(castOptions(words, "actor"));
    default:
      return [...named(paramsOfKind(words, "point")), ...everything()];
  }
}
