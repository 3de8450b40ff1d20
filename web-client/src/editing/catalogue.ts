import standard from "../../../server/worlds/standard.json";
import {
  type AffordanceEntry,
  type EventEntry,
  entriesOf,
  listOf,
  type Named,
  namesOf,
  type ParamKind,
  type Spread,
  type TreeEntry,
  type TypeEntry,
  type WorldFile,
} from "./format";

const LIBRARY = standard as unknown as WorldFile;
export const BUILT_IN_TYPES = ["any", "actor", "crowd"];
const TABLES = ["state", "shows", "spots", "affordances"] as const;

export interface Role {
  name: string;
  type: string;
  passive: boolean;
  implicit: boolean;
  /** The least and the most, if it is a group. */
  group?: readonly [number, number];
}

export interface Param {
  name: string;
  kind: ParamKind;
  default?: unknown;
}

/** Something that a type has, and the ancestor that declares it. */
export interface Inherited<Value> {
  value: Value;
  from: string;
}

/** All that a world may name: its own entries, laid over the standard library's if it uses that. */
export class Catalogue {
  readonly library: Partial<WorldFile>;
  readonly types: ReadonlyMap<string, TypeEntry>;
  readonly trees: ReadonlyMap<string, TreeEntry>;
  readonly events: ReadonlyMap<string, EventEntry>;
  /** Each affordance as the event `TYPE.Affordance`, with its roles `user` and `owner`. */
  readonly affordanceEvents: ReadonlyMap<string, EventEntry>;
  readonly relations: readonly string[];
  readonly categories: readonly string[];

  constructor(world: Pick<WorldFile, "use" | "types" | "trees" | "events" | "relations">) {
    const library: Partial<WorldFile> = listOf(world.use).includes("standard") ? LIBRARY : {};
    const types = overlay(library.types, world.types);
    for (const name of BUILT_IN_TYPES) {
      types.set(name, mergeType(library.types?.[name] ?? {}, world.types?.[name] ?? {}));
    }
    this.library = library;
    this.types = types;
    this.trees = overlay(library.trees, world.trees);
    this.events = overlay(library.events, world.events);
    this.affordanceEvents = new Map(
      [...types].flatMap(([type, { affordances }]) =>
        entriesOf(affordances).map(([name, entry]) => [`${type}.${name}`, asEvent(type, entry)]),
      ),
    );
    this.relations = [...new Set([...namesOf(world.relations), ...namesOf(library.relations)])];
    this.categories = [
      ...new Set([...this.events].map(([name, { category }]) => category ?? name)),
    ];
  }

  /** An event or an affordance's event. */
  event(name: string): EventEntry | undefined {
    return this.events.get(name) ?? this.affordanceEvents.get(name);
  }

  /** Whether the world has written an event itself, rather than having it from the library. */
  isOwnEvent(name: string): boolean {
    return this.events.get(name) !== this.library.events?.[name];
  }

  /** The type itself and then its ancestors, in the order in which they win. */
  ancestry(type: string): string[] {
    const found = new Set<string>();
    const visit = (name: string): void => {
      if (!found.has(name) && name !== "any") {
        found.add(name);
        listOf(this.types.get(name)?.is).forEach(visit);
      }
    };
    visit(type);
    return [...found, "any"];
  }

  isA(type: string, ancestor: string): boolean {
    return this.ancestry(type).includes(ancestor);
  }

  /** The type itself, and all that take after it. */
  heirsOf(type: string): Set<string> {
    return new Set([...this.types.keys()].filter((each) => this.isA(each, type)));
  }

  kindOf(type: string): "actor" | "crowd" | "thing" {
    return this.isA(type, "actor") ? "actor" : this.isA(type, "crowd") ? "crowd" : "thing";
  }

  /** A key such as `footprint` or `speed`, from the nearest ancestor that has it. */
  trait<Key extends keyof TypeEntry>(type: string, key: Key): TypeEntry[Key] {
    const values = this.ancestry(type).map((name) => this.types.get(name)?.[key]);
    return values.find((value) => value !== undefined && value !== null);
  }

  stateOf(type: string): Map<string, Inherited<boolean | Spread>> {
    return this.gather(type, (entry) => entry.state);
  }

  affordancesOf(type: string): Map<string, Inherited<AffordanceEntry>> {
    return this.gather(type, (entry) => entry.affordances);
  }

  spotsOf(type: string): string[] {
    const own = this.gather(type, (entry) => entry.spots).keys();
    return [...new Set([...own, "front", "behind", "left", "right"])];
  }

  private gather<Value>(
    type: string,
    tableOf: (entry: TypeEntry) => Named<Value> | undefined,
  ): Map<string, Inherited<Value>> {
    const found = new Map<string, Inherited<Value>>();
    for (const from of this.ancestry(type)) {
      for (const [name, value] of entriesOf(tableOf(this.types.get(from) ?? {}))) {
        found.set(name, found.get(name) ?? { value, from });
      }
    }
    return found;
  }
}

function overlay<Entry>(under?: Named<Entry>, over?: Named<Entry>): Map<string, Entry> {
  // The world's own come first in the order, as well as winning.
  return new Map([...entriesOf(over), ...entriesOf(under), ...entriesOf(over)]);
}

function mergeType(under: TypeEntry, over: TypeEntry): TypeEntry {
  const tables = TABLES.map((key) => [key, { ...under[key], ...over[key] }]);
  return { ...under, ...over, ...Object.fromEntries(tables) };
}

function asEvent(type: string, entry: AffordanceEntry): EventEntry {
  const own = entry.reflexive ? { user: type } : { user: "actor", owner: type };
  return { ...entry, roles: { ...own, ...entry.roles } };
}

export function rolesOf(entry: TreeEntry | undefined): Role[] {
  return entriesOf(entry?.roles).map(([name, text]) => readRole(name, text));
}

function readRole(name: string, text: string): Role {
  const [, before = "", written = ""] =
    /^\s*((?:(?:passive|implicit|\d+(?:\.\.\d+)?)\s+)*)(.*?)\s*$/s.exec(text) ?? [];
  const [, least, most = least] = /(\d+)(?:\.\.(\d+))?/.exec(before) ?? [];
  return {
    name,
    type: /^'(.+)'$/s.exec(written)?.[1] ?? written,
    passive: before.includes("passive"),
    implicit: before.includes("implicit"),
    group: least === undefined ? undefined : [Number(least), Number(most)],
  };
}

/** The words that stand before a role's type: "passive", "2..5". */
export function termsOf({ passive, implicit, group }: Role): string[] {
  const size = group && [...new Set(group)].join("..");
  return [passive && "passive", implicit && "implicit", size].flatMap((term) => term || []);
}

export function writeRole(role: Role): string {
  // Unlike a phrase's, these quotes take everything between them as it is.
  const type = /^\w+$/.test(role.type) ? role.type : `'${role.type}'`;
  return [...termsOf(role), type].join(" ");
}

export function paramsOf(entry: TreeEntry | undefined): Param[] {
  return entriesOf(entry?.params).map(([name, param]) =>
    typeof param === "string"
      ? { name, kind: param }
      : { name, kind: param.type, default: param.default ?? undefined },
  );
}
