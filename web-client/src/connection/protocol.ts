// What the daemon says, as far as the studio reads it. The schemas are in protocol/.
import type { Grant } from "../access/roles";
import type { Point, Ring } from "../common/geometry";
import type { Operation } from "../editing/json";
import type { Coverage } from "../shots/cameras";
import type { TakeSummary } from "./takes";

export const PROTOCOL = 1;

export type Look = Readonly<Record<string, unknown>>;
export type Cast = Readonly<Record<string, string | readonly string[] | null>>;

export interface WorldSummary {
  name: string;
  title: string | null;
  about: string | null;
}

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
  title?: string | null;
  look?: Look | null;
  at?: Point;
  heading?: number;
  zone?: string;
  /** A thing that can be moved. Its `at` is only where it starts. */
  loose?: boolean;
  absent?: boolean;
}

export interface EventSummary {
  roles: Record<string, { type: string; passive: boolean; implicit: boolean; min?: number }>;
  params: Record<string, string>;
}

export interface ArcSummary {
  name: string;
  title: string | null;
  about: string | null;
}

/** A kind of thing in the palette. */
export interface Supply {
  type: string;
  title?: string | null;
  look?: Look | null;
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

export interface Status {
  tick: number;
  paused: boolean;
  speed: number;
  epoch: number;
  played: boolean;
  clock: number;
  clock_rate: number;
  viewers: number;
  /** Of a moment that this page has sought. `paused` and `speed` are then its own. */
  past?: boolean;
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

export interface StepRun {
  name: string;
  title: string | null;
  event: string;
  beat: number | null;
  status:
    | "pending"
    | "waiting"
    | "running"
    | "blocked"
    | "done"
    | "skipped"
    | "failed"
    | "stopped"
    | "dropped";
  why: string | null;
  cast: Cast;
  planned?: true;
  /** What the planner's last change did to it. */
  change?: "added" | "recast" | "dropped";
  reason?: string;
  /** The seconds by which its start missed its pin. */
  late?: number;
}

/** The planner's last change to an arc. */
export interface PlanChange {
  outcome:
    | "planned"
    | "pruned"
    | "recast"
    | "bridged"
    | "replanned"
    | "impossible"
    | "out_of_budget"
    | "cleared";
  why: string | null;
  tick: number;
  kept: number;
}

export interface ArcRun {
  name: string;
  title: string | null;
  status: "running" | "blocked" | "done" | "aborted" | "stopped";
  why: string | null;
  started: number;
  beats: Record<string, string>;
  plan?: PlanChange;
  steps: StepRun[];
}

export interface DroppedProp {
  prop: string;
  owner: string;
  x: number;
  y: number;
}

/** A loose thing that is in the world now, or a fixed one that shows a posture. */
export interface ThingState {
  name: string;
  x: number;
  y: number;
  footing: "ground" | "stranded" | "lifted" | "carried";
  carrier?: string;
  posture?: string;
}

export interface RunningEvent {
  event: string;
  level: string;
  protected: boolean;
  cleaning_up: boolean;
  cast: Cast;
  arc?: string;
  reaction?: string;
  episode?: string;
  doing?: string;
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

export interface Possession {
  actor: string;
  player: number;
}

export interface GestureRecord {
  kind: "gesture";
  /** Simulated seconds. */
  t: number;
  text: "touch" | "grasp" | "drop" | "add" | "line";
  points: Point[];
}

export type TraceRecord =
  | GestureRecord
  | { kind: "dropped"; ticket: number; event: string; why: string }
  | { kind: "start"; t: number; id: number; ticket?: number; cast: Cast; holds: string[] }
  | { kind: "take"; id: number; object: string }
  | {
      kind: "end";
      t: number;
      id: number;
      outcome: "done" | "failed" | "preempted" | "stopped";
      why?: string;
    };

export interface CrowdReport {
  members: number;
  mix: string | null;
  activities: { category: string; wanted: number; running: number }[];
}

export interface Inspection {
  name: string;
  x: number;
  y: number;
  state: Record<string, boolean | number>;
  relations: Record<string, string[]>;
  crowds: string[];
  event: RunningEvent | null;
  crowd?: CrowdReport;
}

/** What a client's frames cover. The area is west, south, east and north. */
export interface Watched {
  area: [number, number, number, number];
  rate: number;
}

/** How many actors stand in each square of a grid, from the south-west corner, row by row. */
export interface Density {
  cell_m: number;
  columns: number;
  rows: number;
  counts: number[];
}

export interface Joined extends Watched {
  cell_m: number;
  you: Grant;
  player: number;
  scene: Scene;
  status: Status;
  arcs: ArcRun[];
}

/** Something wrong with a world. In a text it has a line and a column, from 1. */
export interface Fault {
  pointer: string;
  message: string;
  line?: number;
  column?: number;
}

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

export interface Presence {
  player: number;
  name: string;
  selection: string[] | null;
  pointer: unknown;
}

/** How the world's file stands, once it has been out of step. */
export interface LinkedFile {
  name: string;
  faults: Fault[];
  conflicts: {
    pointer: string;
    world?: unknown;
    file?: unknown;
    kept: "world" | "file";
    copy: string;
  }[];
}

export type JobPush = { push: "job"; job: number } & (
  | { state: "running"; done: number; total: number }
  | { state: "done"; result: unknown }
  | { state: "failed"; error: { code: string; message: string } }
  | { state: "cancelled" }
);

export type Push =
  | JobPush
  | { push: "scene"; scene: Joined["scene"]; cell_m: number }
  | ({ push: "file" } & LinkedFile)
  | { push: "deleted" }
  | { push: "takes"; takes: TakeSummary[] }
  | ({ push: "edit" } & Revision)
  | { push: "behind"; rev: number }
  | { push: "presence"; present: Presence[] }
  | ({ push: "status" } & Status)
  | ({ push: "density" } & Density)
  | { push: "arcs"; arcs: ArcRun[] }
  | { push: "symbols"; first: number; symbols: string[] }
  | { push: "dropped_props"; props: DroppedProp[] }
  | { push: "players"; possessed: Possession[] }
  | { push: "things"; things: ThingState[] }
  | { push: "trace"; records: TraceRecord[] };

export function isLive(arc: ArcRun): boolean {
  return arc.status === "running" || arc.status === "blocked";
}

export function titleOf(entry: { name: string; title?: string | null }): string {
  return entry.title || entry.name;
}

export function namesIn(part: Cast[string]): readonly string[] {
  return typeof part === "string" ? [part] : (part ?? []);
}
