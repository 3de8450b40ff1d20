// The scene: all of a world that only an edit changes. Metres, with x east, y north and z up.

export type Point = readonly [x: number, y: number];
export type Point3 = readonly [x: number, y: number, z: number];
export type Ring = readonly Point[];
export type Look = Readonly<Record<string, unknown>>;
export type Cast = Readonly<Record<string, string | readonly string[] | null>>;

export interface Area {
  name: string;
  polygon: Ring;
  holes?: Ring[];
  look: Look | null;
}

export interface Obstacle extends Area {
  height: number;
  /** Set when this is the footprint of a thing. */
  object?: string;
}

export interface SceneObject {
  name: string;
  type: string;
  kind: "actor" | "thing" | "crowd";
  /** With `count`, the entry stands for a numbered family: `extra_1`, `extra_2` and so on. */
  first?: number;
  count?: number;
  title?: string | null;
  look?: Look | null;
  at?: Point;
  heading?: number;
  zone?: string;
  dynamic?: boolean;
  /** A thing that can be moved. Its `at` is only where it starts. */
  loose?: boolean;
  absent?: boolean;
}

export interface EventSummary {
  about: string | null;
  roles: Record<
    string,
    { type: string; passive: boolean; implicit: boolean; min?: number; max?: number }
  >;
  params: Record<string, string>;
  /** Set if a `stimulus` can name it. */
  deed?: true;
}

export interface StepSummary {
  name: string;
  title: string | null;
  event: string;
  beat: number | null;
  cast: Cast;
}

export interface ArcSummary {
  name: string;
  title: string | null;
  about: string | null;
  beats: Record<string, string>;
  steps: StepSummary[];
}

/** A kind of thing or of actor in the palette. */
export interface Supply {
  type: string;
  count: number;
  title?: string | null;
  look?: Look | null;
}

export interface Framing {
  at: Point3;
  looks_at: Point3;
  /** The focal length, in millimetres. */
  lens: number;
}

export interface Camera {
  name: string;
  title: string | null;
  /** Its width, in millimetres. */
  sensor: number;
  aspect: number;
  /** With any, the framings are offsets from the middle of them. */
  follows: readonly string[];
  /** Whether it stands still, and only turns to follow. Then `at` is no offset. */
  pans: boolean;
  from: Framing;
  to: Framing | null;
  /** The seconds from one framing to the other. */
  over: number;
}

export interface ListedShot {
  name: string;
  title: string | null;
  camera: string | null;
  arc: string | null;
  beat: number | null;
  step: string | null;
  /** Seconds after the start of its step, beat or arc, or else of the run. */
  time: number;
}

/** A take from before there were cameras has neither list. */
export interface Coverage {
  cameras?: readonly Camera[];
  shots?: readonly ListedShot[];
}

export interface Scene extends Coverage {
  name: string;
  title: string | null;
  about: string | null;
  tick_ms: number;
  ground: { size: Point; look: Look | null; obstacles: Obstacle[] };
  zones: Area[];
  actor_count: number;
  objects: SceneObject[];
  types: Record<string, { is: string[]; look: Look | null }>;
  symbols: string[];
  levels: string[];
  events: Record<string, EventSummary>;
  arcs: ArcSummary[];
  palette?: Record<string, Supply>;
  /** Whether it has reactions or episodes. */
  interactive?: boolean;
}

/** One entry for each object, so that the index is its id. */
export function objectsById(entries: readonly SceneObject[]): SceneObject[] {
  return entries.flatMap((entry) => {
    const { first, count, ...shared } = entry;
    if (first === undefined || count === undefined) {
      return entry;
    }
    return Array.from({ length: count }, (_, index) => ({
      ...shared,
      name: `${entry.name}_${first + index}`,
    }));
  });
}

export function titleOf(entry: { name: string; title?: string | null }): string {
  return entry.title || entry.name;
}

export function namesIn(part: Cast[string]): readonly string[] {
  return typeof part === "string" ? [part] : (part ?? []);
}
