// The world file, as protocol/world.schema.json has it. Any value may also be null, which is absent.
import type { Point, Point3, Ring } from "../common/geometry";

export const MOST_OBJECTS = 1_000_000;
/** In metres a second, of an actor whose type gives none. */
export const USUAL_SPEED = 1.34;

/** A list of one may be written as its item. */
export type OneOrMany<Item> = Item | readonly Item[];
export type Named<Entry> = Readonly<Record<string, Entry | null | undefined>>;
export type Names = OneOrMany<string>;
export type Condition = OneOrMany<string>;
/** Seconds, or text such as "2s". */
export type Time = number | string;
export type Spread = number | { between: Point };
export type LookEntry = string | Readonly<Record<string, unknown>>;
export type State = Named<boolean | Spread>;
export type CastEntry = Named<Names>;
export type ParamKind = "point" | "number" | "flag" | "time" | "text" | "zone";
export type OnFail = "repair" | "retry" | "skip" | "abort";

interface Noted {
  about?: string;
}

interface Titled extends Noted {
  title?: string;
}

interface Shape extends Noted {
  polygon: Ring;
  holes?: readonly Ring[];
  look?: LookEntry;
}

export interface ObstacleEntry extends Shape {
  height?: number;
}

/** A floor plan to draw over. `at` is its south-west corner, and `size` is in metres. */
export interface TracingEntry {
  image: string;
  at: Point;
  size: Point;
}

export interface ZoneEntry extends Shape {
  context?: Named<number>;
}

interface Traits extends Noted {
  state?: State;
  speed?: Spread;
  radius?: number;
  footprint?: Point;
  height?: number;
  routine?: Names;
  motives?: Names;
  look?: LookEntry;
  sight?: { range?: number; angle?: number };
}

export interface TypeEntry extends Traits {
  is?: Names;
  shows?: Named<{ posture?: string; holds?: string; drops?: string }>;
  spots?: Named<{ at: Point; heading?: number }>;
  affordances?: Named<AffordanceEntry>;
}

export interface ObjectEntry extends Traits, Titled {
  /** Absent where the entry only changes one member of a family. */
  type?: string;
  at?: Point;
  in?: string;
  heading?: Spread;
  count?: number;
}

/** A leaf, a sequence, or a node such as `{"select": […]}`. */
export type TreeNode = string | readonly TreeNode[] | Readonly<Record<string, unknown>>;

export interface TreeEntry extends Noted {
  roles?: Named<string>;
  params?: Named<ParamKind | { type: ParamKind; default?: unknown; about?: string }>;
  pre?: Condition;
  before?: TreeNode;
  do?: TreeNode;
  after?: TreeNode;
  deadline?: Time;
}

export interface AffordanceEntry extends TreeEntry {
  reflexive?: boolean;
}

export interface EventEntry extends TreeEntry {
  post?: Condition;
  cost?: number;
  category?: string;
  planned?: boolean;
  menu?: string;
  seen?: {
    by?: string;
    change?: Named<number>;
    scope?: "global" | "targeted" | "neutral";
    target?: Names;
    persistent?: boolean;
    lasts?: Time;
    heard?: number;
    while?: Condition;
  };
}

export interface CrowdEntry extends Titled {
  zone: string;
  members?: "static" | "dynamic";
  every?: Time;
  threshold?: number;
  mix?: Named<number>;
  shifts?: Named<{ mix: Named<number>; from?: string; until?: string; when?: Condition }>;
  type?: string;
  state?: State;
  look?: LookEntry;
}

export interface Call {
  event: string;
  cast?: CastEntry;
  with?: Named<unknown>;
}

export interface StepEntry extends Call, Titled {
  beat?: number;
  after?: Names;
  ends_with?: Names;
  at?: Time;
  on_fail?: OnFail;
  patience?: Time;
  reason?: string;
}

export interface ArcEntry extends Titled {
  steps?: Named<StepEntry>;
  goal?: Condition;
  beats?: Named<string>;
  on_fail?: OnFail;
  patience?: Time;
  planner?: "forward" | "pop" | "apop" | "dpop";
  protected?: boolean;
}

interface Rule extends Titled {
  for?: string;
  when?: Condition;
  on?: Names;
  feels?: OneOrMany<"touch" | "grasp" | "drop" | "add">;
  other?: string;
  recruit?: Named<string>;
  prefer?: Condition;
  level?: string;
  motive?: string;
  cooldown?: Time;
  chance?: number;
}

export type ReactionEntry = Rule & Call;

export type Passage =
  | string
  | readonly Passage[]
  | (Titled & { when?: Condition; before?: string | Call; after?: string | Call } & (
        | Call
        | { and: Passage }
        | { or: Passage }
      ));

export interface EpisodeEntry extends Rule {
  tree: Passage;
  while?: Condition;
  from?: string;
  until?: string;
  resume?: boolean;
  patience?: Time;
}

interface Contents extends Noted {
  zones?: Named<ZoneEntry>;
  objects?: Named<ObjectEntry>;
  relations?: Named<readonly (readonly [string, string])[]>;
  crowds?: Named<CrowdEntry>;
}

export interface LayoutEntry extends Noted {
  map: Names;
  blocks: Named<Contents & { obstacles?: Named<ObstacleEntry> }>;
  cell: Point;
  at?: Point;
  repeat?: Point;
}

export interface FramingEntry {
  at?: Point3;
  looks_at?: Point3;
  lens?: number;
}

export interface CameraEntry extends FramingEntry, Titled {
  sensor?: number;
  aspect?: number | string;
  follows?: Names;
  pans?: boolean;
  to?: FramingEntry;
  over?: Time;
}

export interface ShotEntry extends Titled {
  camera?: string;
  arc?: string;
  beat?: number;
  step?: string;
  time?: Time;
}

export interface WorldFile extends Contents, Titled {
  walkon: 1;
  seed?: number;
  use?: Names;
  clock?: { start?: string; rate?: number };
  ground: { size: Point; look?: LookEntry; obstacles?: Named<ObstacleEntry> };
  layouts?: Named<LayoutEntry>;
  types?: Named<TypeEntry>;
  trees?: Named<TreeEntry>;
  events?: Named<EventEntry>;
  arcs?: Named<ArcEntry>;
  cameras?: Named<CameraEntry>;
  shots?: Named<ShotEntry>;
  reactions?: Named<ReactionEntry>;
  episodes?: Named<EpisodeEntry>;
  conditions?: Named<Condition>;
  feelings?: Named<Named<number>>;
  palette?: Named<Titled & { type: string; count?: number; state?: State; look?: LookEntry }>;
}

export function listOf<Item>(value: OneOrMany<Item> | null | undefined): readonly Item[] {
  return Array.isArray(value)
    ? value
    : value === undefined || value === null
      ? []
      : [value as Item];
}

/** The shortest way to write a list: nothing, its one item, or itself. */
export function tersely<Item>(list: readonly Item[]): OneOrMany<Item> | undefined {
  return list.length > 1 ? list : list[0];
}

export function entriesOf<Entry>(named: Named<Entry> | null | undefined): [string, Entry][] {
  return Object.entries(named ?? {}).filter((pair): pair is [string, Entry] => pair[1] !== null);
}

export function namesOf(named: Named<unknown> | null | undefined): string[] {
  return entriesOf(named).map(([name]) => name);
}

/** Nothing, rather than a table with nothing in it. */
export function table<Entry>(
  pairs: readonly [string, Entry | undefined][],
): Named<Entry> | undefined {
  const kept = pairs.filter(([, entry]) => entry !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** The table with one key changed, or with undefined, taken out. */
export function amended<Entry>(
  old: Named<Entry> | undefined,
  key: string,
  value: Entry | undefined,
): Named<Entry> | undefined {
  return table(entriesOf({ ...old, [key]: value }));
}

/** The stem itself if it is free, or else the first of `stem2`, `stem3` and so on. */
export function freshName(stem: string, isTaken: (name: string) => boolean): string {
  // With an underscore it would be taken for a member of a family.
  const root = stem.replace(/(?<=\D)_?\d+$/, "");
  let name = stem;
  for (let number = 2; isTaken(name); number++) {
    name = `${root}${number}`;
  }
  return name;
}

const SECONDS_IN: Readonly<Record<string, number>> = { ms: 0.001, s: 1, min: 60, h: 3600 };

/** Undefined if it is no time. */
export function secondsOf(time: Time): number | undefined {
  const match = /^\s*\+?(\d+\.?\d*|\.\d+)\s*(ms|s|min|h)?\s*$/.exec(String(time));
  return match ? Number(match[1]) * SECONDS_IN[match[2] ?? "s"] : undefined;
}
