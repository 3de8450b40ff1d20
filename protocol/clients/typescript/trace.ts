// The records of a trace, which docs/daemon.md describes.
import type { Cast, Point } from "./scene.ts";
import type { Level, PlanChange, StepRun } from "./state.ts";

export interface GestureRecord {
  kind: "gesture";
  t: number;
  text: "touch" | "grasp" | "drop" | "add" | "line";
  points: Point[];
  object?: string;
}

interface Start {
  kind: "start";
  id: number;
  event: string;
  level: Level;
  cast: Cast;
  holds: string[];
  protected?: true;
  arc?: string;
  step?: string;
  crowd?: string;
  ticket?: number;
  reaction?: string;
  episode?: string;
}

/** `t` is in simulated seconds. */
export type TraceRecord = { t: number } & (
  | Start
  | GestureRecord
  | { kind: "take"; id: number; object: string; level: Level; protected?: true }
  | { kind: "release"; id: number; object: string }
  | {
      kind: "end";
      id: number;
      event: string;
      outcome: "done" | "failed" | "preempted" | "stopped";
      why?: string;
    }
  | { kind: "state"; object: string; key: string; value: boolean | number; other?: string }
  | {
      kind: "arc";
      arc: string;
      outcome: "done" | "blocked" | "aborted" | "stopped";
      step?: string;
      why?: string;
    }
  | { kind: "step"; arc: string; step: string; outcome: StepRun["status"]; why?: string }
  | { kind: "dropped"; ticket: number; event: string; why: string }
  | { kind: "say"; id: number; object: string; text: string }
  | { kind: "enter" | "leave"; object: string; crowd: string }
  | { kind: "mix"; crowd: string; mix: string | null }
  | { kind: "warning"; why: string; arc?: string; step?: string; object?: string }
  | { kind: "witness"; id: number; event: string; object: string; other?: string }
  | { kind: "stimulus"; id: number; event: string; points: Point[]; object?: string }
  | { kind: "spawn" | "remove"; object: string }
  | {
      kind: "episode";
      episode: string;
      object: string;
      outcome: "begun" | "interrupted" | "resumed" | "done" | "dropped";
      why?: string;
    }
  | { kind: "player"; object: string; outcome: "possessed" | "released" }
  | { kind: "plan"; arc: string; outcome: PlanChange["outcome"]; kept: number; why: string }
  | {
      kind: "change";
      arc: string;
      step: string;
      event: string;
      cast: Cast;
      outcome: NonNullable<StepRun["change"]>;
      why: string;
    }
);
