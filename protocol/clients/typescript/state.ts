// What changes as a world runs, apart from its crowd.
import type { StepSummary } from "./scene.ts";

export type Level =
  "routine" | "individual" | "crowd" | "social" | "chorus" | "story" | "command" | "reflex";

export interface Status {
  tick: number;
  paused: boolean;
  speed: number;
  seed: number;
  epoch: number;
  played: boolean;
  /** Seconds since midnight. */
  clock: number;
  clock_rate: number;
  viewers: number;
  /** Of a moment that this client has sought. `paused` and `speed` are then its own. */
  past?: boolean;
}

export interface StepRun extends StepSummary {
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
  planned?: true;
  /** What the planner's last change did to it. */
  change?: "added" | "recast" | "dropped";
  reason?: string;
  /** Its pin, in seconds from the arc's start. */
  at?: number;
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
  changed: number;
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

export interface Possession {
  actor: string;
  player: number;
}

/** How many actors stand in each square of a grid, from the south-west corner, row by row. */
export interface Density {
  cell_m: number;
  columns: number;
  rows: number;
  counts: number[];
}

export function isLive(arc: ArcRun): boolean {
  return arc.status === "running" || arc.status === "blocked";
}
