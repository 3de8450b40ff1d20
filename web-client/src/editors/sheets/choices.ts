// What the pickers offer.
import clips from "../../../../protocol/clips.json";
import type { Option } from "../../controls";
import type { Catalogue, Param } from "../../editing/catalogue";
import type { ParamKind } from "../../editing/format";
import { TRICK_NAMES } from "../../figures/dog/tricks";
import { PROP_NAMES } from "../../figures/props";
import type { Vocabulary } from "../phrases/scope";

/** These follow from how somebody moves, or from what they hold. */
const UNPLAYED = ["walk", "run", "hold", "carry"];

const GESTURES = Object.keys(clips.clips).filter((clip) => !UNPLAYED.includes(clip));

const KINDS = { actor: "People and animals", thing: "Things", crowd: "Crowds" };

export const CLIPS: readonly Option[] = [
  ...GESTURES.toSorted().map((value) => ({ value })),
  ...TRICK_NAMES.filter((trick) => !GESTURES.includes(trick)).map((value) => ({
    value,
    hint: "dogs",
  })),
];

export const PROPS: readonly Option[] = PROP_NAMES.toSorted().map((value) => ({ value }));

export function paramsOfKind({ params }: Vocabulary, ...kinds: readonly ParamKind[]): Option[] {
  return params
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ name }) => ({ value: name, hint: "parameter" }));
}

/** Whether something that is known to be of one type may turn out to be of another. */
export function couldBe({ catalogue }: Vocabulary, known: string, wanted: string): boolean {
  return catalogue.isA(known, wanted) || catalogue.isA(wanted, known);
}

/** The roles, and then the world's objects, that can stand for a type. */
export function castOptions(words: Vocabulary, type: string): Option[] {
  const heirs = words.catalogue.heirsOf(type);
  return [
    ...words.roles
      .filter((role) => couldBe(words, role.type, type))
      .map((role) => ({ value: role.name, hint: role.type, group: "Roles" })),
    ...words.objects
      .filter((object) => heirs.has(object.type))
      .map((object) => ({
        value: object.name,
        hint: object.title ?? object.type,
        group: "In the world",
      })),
  ];
}

export function zoneOptions(words: Vocabulary): Option[] {
  const zones = words.zones.map((value) => ({ value, hint: "zone", group: "Zones" }));
  return [...paramsOfKind(words, "zone"), ...zones];
}

/** Where a sample may be. */
type Places = Pick<Vocabulary, "middle" | "zones">;

/** A value that will do for a parameter until the author chooses one. */
export function sampleOf(words: Places, { kind, name }: Param): unknown {
  const text = name === "clip" ? "wave" : "Hello!";
  const samples = { point: words.middle, number: 1, flag: false, time: "2s", text };
  return kind === "zone" ? words.zones[0] : samples[kind];
}

/** Samples for the parameters that have no default. */
export function samplesFor(words: Places, params: readonly Param[]): [string, unknown][] {
  return params
    .filter((param) => param.default === undefined)
    .map((param) => [param.name, sampleOf(words, param)]);
}

export function writePoint(point: readonly number[]): string {
  return `[${point.join(", ")}]`;
}

/** A value of the file, as an author reads it. */
export function writeValue(value: unknown): string {
  return Array.isArray(value) ? writePoint(value) : String(value);
}

export function typeOptions(catalogue: Catalogue): Option[] {
  return Object.entries(KINDS).flatMap(([kind, group]) =>
    [...catalogue.types.keys()]
      .filter((type) => catalogue.kindOf(type) === kind)
      .map((value) => ({ value, group })),
  );
}
