// The parts that replies and the results of jobs are made of.
import type { Mark } from "./marks.ts";
import type { Cast, Point, Scene } from "./scene.ts";
import type { ArcRun, Level, Status } from "./state.ts";

/** An entry of `GET /worlds`. */
export interface WorldSummary {
  name: string;
  title: string | null;
  about: string | null;
}

export type Role = "viewer" | "player" | "author";

/** What a token allows. */
export interface Grant {
  /** 0 where the daemon needs no token. */
  token_id: number;
  role: Role;
  /** Null for all. */
  world: string | null;
  name: string | null;
}

export interface ListedToken extends Grant {
  /** The token that shared it, or 0. */
  maker: number;
  made_ms: number;
}

/** What a client's frames cover. */
export interface Watched {
  area: [west: number, south: number, east: number, north: number];
  rate: number;
}

export interface Joined extends Watched {
  rev: number;
  protocol: number;
  cell_m: number;
  relayed?: true;
  you: Grant;
  player: number;
  scene: Scene;
  status: Status;
  arcs: ArcRun[];
}

export interface RunningEvent {
  id: number;
  event: string;
  level: Level;
  protected: boolean;
  cleaning_up: boolean;
  cast: Cast;
  arc?: string;
  step?: string;
  reaction?: string;
  episode?: string;
  doing?: string;
}

export interface CrowdReport {
  members: number;
  mix: string | null;
  activities: { category: string; wanted: number; running: number }[];
}

export interface Inspection {
  name: string;
  type: string;
  x: number;
  y: number;
  absent?: true;
  /** The point that an actor is walking to. */
  goal?: Point;
  state: Record<string, boolean | number>;
  relations: Record<string, string[]>;
  crowds: string[];
  event: RunningEvent | null;
  crowd?: CrowdReport;
}

/** Something that an actor could be commanded to do. */
export interface Offer {
  event: string;
  /** The author's label for players. */
  menu?: string;
  about?: string;
  object?: string;
  affordance?: string;
  cast: Cast;
  /** The kinds of the parameters that have no default. */
  needs?: Record<string, string>;
  /** Why it cannot start now. */
  why?: string;
}

/** Something wrong with a request or a world. In a text it has a line and a column, from 1. */
export interface Fault {
  pointer: string;
  message: string;
  line?: number;
  column?: number;
}

/** A step of a JSON Patch. */
export type Operation =
  | { op: "add" | "replace" | "test"; path: string; value: unknown; if_absent?: true }
  | { op: "remove"; path: string }
  | { op: "move"; from: string; path: string };

export interface Revision {
  rev: number;
  /** Milliseconds since 1970. */
  time: number;
  author: string;
  kind: "edit" | "rename" | "upload" | "undo" | "redo" | "restore" | "replace_ground" | "file";
  /** The revision that it takes back or restores. */
  of?: number;
  key?: string;
  patch: Operation[];
}

export type Version = Pick<Revision, "rev" | "time" | "author"> & { name: string };

export type Tally = { what: string; count: number }[];

export interface MapReport {
  taken: Tally;
  left_out: Tally;
  notes: string[];
}

/** The goal's has no step. */
export interface Flaw {
  step: string | null;
  why: string;
}

/** The reply to `plan`. `Arc` is an arc as in a world file. */
export interface PlanReport<Arc = object> {
  answer: "plan" | "impossible" | "out_of_budget";
  flaws: Flaw[];
  arc?: Arc;
  added?: string[];
  cost?: number;
  impasse?: Flaw;
  /** The pinned steps that cannot start on time. */
  late?: (Flaw & { at: number; earliest?: number })[];
}

export type Spread = Record<"min" | "p10" | "median" | "p90" | "max", number>;

export interface RehearsalReport {
  done: number;
  failed: { seed: number; why: string }[];
  seconds?: Spread;
  histogram?: { from: number; width: number; counts: number[] };
  causes: { why: string; seeds: { seed: number; t: number }[] }[];
  beats: { beat: number; title?: string; done: number; seconds?: Spread }[];
  pins: { step: string; at: number; started: number; late: number; seconds?: Spread }[];
}

export interface Branch {
  epoch: number;
  parent: number | null;
  /** The tick at which it left its parent. */
  from: number;
  last: number;
  seed: number;
  cause: "start" | "reset" | "branch" | "replay";
}

/** The reply to `timeline`. */
export interface Chart {
  epoch: number;
  /** Null in a world that is too large for its past to be kept. */
  first: number | null;
  last: number;
  marks: readonly Mark[];
  branches: readonly Branch[];
  bytes: number;
}

export interface Replayed {
  tick: number;
  epoch: number;
  refused: { tick: number; op: string; why: string }[];
}

export interface TakeComment {
  comment: number;
  tick: number;
  author: string;
  text: string;
  /** Milliseconds since 1970. */
  time: number;
}

export interface TakeSummary {
  take: number;
  /** Null for a scratch take. */
  name: string | null;
  arc: string | null;
  seed: number;
  first: number;
  last: number;
  bytes: number;
  author: string;
  /** Milliseconds since 1970. */
  time: number;
  /** Grows whenever its name, comments or hidden actors change. */
  edition: number;
  comment_count: number;
  hidden_count: number;
}

export interface TakeNotes extends TakeSummary {
  comments: TakeComment[];
  hidden: string[];
}
