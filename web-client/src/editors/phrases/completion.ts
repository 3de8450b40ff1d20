// What may come next in a condition or an effect.

import { groupBy } from "../../common/lists";
import type { Option } from "../../controls";
import { MAX_LISTED, search } from "../../controls/search";
import { NAME, quoted, unquoted } from "../../editing/names";
import { keysOf, traitsIn, typeOf, type Vocabulary } from "./scope";

export type PhraseKind = "condition" | "effect";

export interface Suggestion extends Option {
  /** Typed after it, so that the next part can follow at once. */
  tail?: string;
  /** The line can end with it. */
  isLast?: boolean;
}

export interface Completion {
  /** The part of a word before the caret, which a suggestion replaces. */
  stem: string;
  suggestions: readonly Suggestion[];
}

type Part = "object" | "place" | "type" | "region" | "key" | "event" | "metres";

const ATOMS: Readonly<Record<string, readonly [hint: string, ...parts: Part[]]>> = {
  near: ["two are within so many metres", "place", "place", "metres"],
  inside: ["is in a zone or a crowd", "place", "region"],
  sees: ["has it in sight", "object", "place"],
  is: ["is of a type", "object", "type"],
  opinion: ["what one thinks of another's trait", "object", "object", "key"],
  remembers: ["saw another in a deed", "object", "object", "event"],
  doing: ["is in an event", "object", "event"],
  targets: ["is in an event with another", "object", "object"],
  idle: ["has nothing important to do", "object"],
  possessed: ["a player has them", "object"],
  loose: ["can be picked up", "object"],
  carries: ["has taken a thing", "object", "object"],
  carried: ["is in somebody's hand", "object"],
};

const SIGNS: Readonly<Record<PhraseKind, Readonly<Record<string, string>>>> = {
  condition: {
    ">": "is more than",
    ">=": "is at least",
    "<": "is less than",
    "<=": "is at most",
    "==": "is",
    "!=": "is not",
  },
  effect: { "=": "becomes", "+=": "goes up by", "-=": "goes down by" },
};

const JOINS = ["and", "or"].map((value) => ({ value, tail: " " }));
const STEM = /(?:'[^']*|[\p{L}\p{N}_]*)$/u;
const OWNER = new RegExp(String.raw`(${NAME})\.$`, "u");
const MEMBER = new RegExp(String.raw`(${NAME})\.(${NAME})\s+$`, "u");
const CALL = new RegExp(String.raw`(${NAME})\(([^()]*)$`, "u");

/** `before` is the line up to the caret. */
export function complete(words: Vocabulary, kind: PhraseKind, before: string): Completion {
  const isInQuotes = before.split("'").length % 2 === 0;
  const stem = (isInQuotes ? STEM : /[\p{L}\p{N}_]*$/u).exec(before)?.[0] ?? "";
  const lead = before.slice(0, before.length - stem.length);
  const isNumber = /^\d/.test(stem) || /\d[.:]$/.test(lead.replace(OWNER, ""));
  const all = isNumber ? [] : suggest({ ...words, objects: objectsLike(words, stem) }, kind, lead);
  const named = all.filter(({ value }) => value.toLowerCase().includes(stem.toLowerCase()));
  return { stem, suggestions: search(named, stem) };
}

/** No more of each type than can be listed, since there may be 100,000. */
function objectsLike({ objects }: Vocabulary, stem: string): Vocabulary["objects"] {
  const wanted = stem.replace(/^'/, "").toLowerCase();
  const alike = objects.filter(({ name }) => name.toLowerCase().includes(wanted));
  return [...groupBy(alike, ({ type }) => type).values()].flatMap((all) =>
    all.slice(0, MAX_LISTED),
  );
}

function suggest(words: Vocabulary, kind: PhraseKind, lead: string): Suggestion[] {
  const owner = OWNER.exec(lead)?.[1];
  const [, callee = "", given = ""] = CALL.exec(lead) ?? [];
  const parts = partsOf(words, unquoted(callee));
  if (parts) {
    const at = given.split(",").length - 1;
    const isLast = at === parts.length - 1 && callee !== "opinion";
    const tail = at < parts.length - 1 ? ", " : isLast ? ")" : ") ";
    const options = owner ? spotsOf(words, unquoted(owner)) : namesFor(words, parts[at]);
    return options.map((option) => ({ ...option, tail, isLast }));
  }
  if (owner) {
    return membersOf(words, unquoted(owner), "");
  }
  if (/[<>=]\s*$/.test(lead)) {
    return starts(words, kind).filter(({ hint }) => hint === "number");
  }
  if (/(^|\(|\b(and|or|not)\s)\s*$/.test(lead)) {
    return starts(words, kind);
  }
  if (endsInNumber(words, lead)) {
    return Object.entries(SIGNS[kind]).map(([value, hint]) => ({ value, hint, tail: " " }));
  }
  return kind === "condition" && lead.endsWith(" ") ? JOINS : [];
}

function partsOf({ catalogue, conditions }: Vocabulary, name: string): readonly Part[] | undefined {
  const declared = conditions.find((condition) => condition.startsWith(`${name}(`));
  if (declared || catalogue.relations.includes(name)) {
    return (declared ?? "a, b").split(",").map(() => "object");
  }
  return Object.hasOwn(ATOMS, name) ? (ATOMS[name].slice(1) as Part[]) : undefined;
}

function endsInNumber(words: Vocabulary, lead: string): boolean {
  const [, owner, key] = MEMBER.exec(lead) ?? [];
  const type = owner && typeOf(words, unquoted(owner));
  return type
    ? keysOf(words, type).get(unquoted(key)) === false
    : /(\btime|\bopinion\([^()]*\))\s+$/.test(lead);
}

function membersOf(words: Vocabulary, owner: string, prefix: string): Suggestion[] {
  const type = typeOf(words, owner);
  return [...(type ? keysOf(words, type) : [])].map(([key, isFlag]) => ({
    value: prefix + quoted(key),
    ...(isFlag ? { hint: "flag", isLast: true } : { hint: "number", tail: " " }),
  }));
}

function spotsOf(words: Vocabulary, owner: string): Option[] {
  const spots = words.catalogue.spotsOf(typeOf(words, owner) ?? "any");
  return spots.map((spot) => ({ value: quoted(spot), hint: "spot" }));
}

function namesFor(words: Vocabulary, part: Part | undefined): Option[] {
  const { catalogue } = words;
  const all = (names: Iterable<string>, hint: string): Option[] =>
    [...names].map((name) => ({ value: quoted(name), hint }));
  const objects = (): Option[] =>
    [...words.roles, ...words.objects].map(({ name, type }) => ({
      value: quoted(name),
      hint: type,
    }));
  switch (part) {
    case "object":
      return objects();
    case "place": {
      const points = words.params.filter(({ kind }) => kind === "point").map(({ name }) => name);
      return [...all(points, "point"), ...objects(), ...all(words.zones, "zone")];
    }
    case "region":
      return [
        ...all(words.zones, "zone"),
        ...objects().filter(({ hint = "" }) => catalogue.isA(hint, "crowd")),
      ];
    case "type":
      return all(catalogue.types.keys(), "type");
    case "event":
      return all(catalogue.events.keys(), "event");
    case "key":
      return all(traitsIn(words), "trait");
    case "metres":
      return ["1", "2", "5", "10"].map((value) => ({ value, hint: "metres" }));
    default:
      return [];
  }
}

/** Whatever an atom can begin with. */
function starts(words: Vocabulary, kind: PhraseKind): Suggestion[] {
  const call = (name: string, hint: string): Suggestion => ({ value: name, hint, tail: "(" });
  const params = words.params.flatMap(({ name, kind }): Suggestion[] =>
    kind === "flag" || kind === "number"
      ? [{ value: quoted(name), hint: kind, isLast: kind === "flag" }]
      : [],
  );
  const tests = [
    ...words.conditions.map((declared) =>
      declared.includes("(")
        ? call(declared.split("(")[0], "named condition")
        : { value: declared, hint: "named condition", isLast: true },
    ),
    ...Object.entries(ATOMS).map(([name, [hint]]) => call(name, hint)),
    { value: "time", hint: "of day, as in time >= 18:30", tail: " " },
  ];
  return [
    { value: "not", hint: kind === "effect" ? "makes it false" : "the opposite", tail: " " },
    ...words.roles.flatMap(({ name }) => membersOf(words, name, `${quoted(name)}.`)),
    ...params,
    ...words.catalogue.relations.map((name) => call(quoted(name), "relation")),
    ...(kind === "condition" ? tests : []),
    ...words.objects.map(({ name, type }) => ({ value: quoted(name), hint: type, tail: "." })),
  ];
}
