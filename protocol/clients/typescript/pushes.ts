// What the daemon says unasked.
import type { Failure } from "./errors.ts";
import type { Fault, Revision, TakeSummary } from "./reports.ts";
import type { Scene } from "./scene.ts";
import type { ArcRun, Density, DroppedProp, Possession, Status, ThingState } from "./state.ts";
import type { TraceRecord } from "./trace.ts";
import type { Actor } from "./world.ts";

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

export type JobNews = { job: number } & (
  | { state: "running"; done: number; total: number }
  | { state: "done"; result: unknown }
  | { state: "failed"; error: Failure }
  | { state: "cancelled" }
);

/** The fields of each kind of push. */
export interface Pushes {
  frame: { tick: number; epoch: number; actors: Omit<Actor, "id">[] };
  density: { tick: number; epoch: number } & Density;
  status: Status;
  arcs: { tick: number; arcs: ArcRun[] };
  trace: { tick: number; records: TraceRecord[]; lost?: number };
  symbols: { first: number; symbols: string[] };
  dropped_props: { tick: number; props: DroppedProp[] };
  players: { tick: number; possessed: Possession[]; grasped: { object: string; player: number }[] };
  things: { tick: number; things: ThingState[] };
  edit: Revision;
  behind: { rev: number };
  scene: { tick: number; rev: number; cell_m: number; scene: Scene };
  presence: { present: Presence[] };
  file: LinkedFile;
  job: JobNews;
  takes: { takes: TakeSummary[] };
  deleted: object;
  owner: { state: "lost"; why: string } | { state: "back"; rev: number; player: number };
}

export type Push<Kind extends keyof Pushes = keyof Pushes> = {
  [Each in Kind]: { push: Each } & Pushes[Each];
}[Kind];
