/** The spans of a run that a timeline shows. Times are ticks. */

interface Span {
  from: number;
  /** Null while it lasts. */
  to: number | null;
}

interface Performance {
  event: string;
  /** Role to name, without the roles that are groups. */
  cast: Readonly<Record<string, string>>;
  outcome?: string;
}

export interface ArcMark extends Span {
  kind: "arc";
  arc: string;
  title?: string;
  outcome?: string;
}

/** It lasts until the next beat begins, or its arc ends. */
export interface BeatMark extends Span {
  kind: "beat";
  arc: string;
  beat: number;
  title?: string;
}

/** A step that restarts has several. */
export interface StepMark extends Span, Performance {
  kind: "step";
  arc: string;
  step: string;
  title?: string;
  beat?: number;
  planned?: boolean;
}

export interface CommandMark extends Span, Performance {
  kind: "command";
}

/** Edits in quick succession are one mark, with the last one's revision. */
export interface EditMark extends Span {
  kind: "edit";
  rev: number;
}

export type Mark = ArcMark | BeatMark | StepMark | CommandMark | EditMark;
