// What the lanes show, and how it is laid out.
import type { Mark } from "walkon-client";
import { inWords } from "../common/words";
import { pixelOf, type Scale } from "./scale";

export interface Span {
  key: string;
  from: number;
  /** Null while it lasts. The same as `from` for a moment. */
  to: number | null;
  title: string;
  detail?: string;
  tone?: "accent" | "blue" | "violet" | "teal" | "good" | "bad" | "muted";
  isChosen?: boolean;
  onChoose?(): void;
}

/** One span, or several that are too close to tell apart. */
export interface Block {
  spans: Span[];
  left: number;
  right: number;
}

const MIN_PIXELS = 4;
const TONES = {
  arc: "violet",
  beat: "blue",
  step: "teal",
  command: "good",
  edit: "muted",
} as const;
const TROUBLES = ["failed", "aborted", "blocked"];
const CUT_SHORT: Record<string, string | undefined> = {
  stopped: "stopped",
  preempted: "interrupted",
};

export function titleOfMark(mark: Mark): string {
  switch (mark.kind) {
    case "arc":
      return mark.title || mark.arc;
    case "beat":
      return mark.title || `Beat ${mark.beat}`;
    case "step":
      return mark.title || inWords(mark.planned ? mark.event : mark.step);
    case "command":
      return inWords(mark.event);
    case "edit":
      return "The world was edited";
  }
}

export function spansOf(
  marks: readonly Mark[],
  kind: Mark["kind"],
  titleOf: (object: string) => string,
): Span[] {
  return marks
    .filter((mark) => mark.kind === kind)
    .map((mark, index) => {
      const outcome = ("outcome" in mark && mark.outcome) || "";
      const isTrouble = TROUBLES.includes(outcome);
      const notes = [
        mark.kind === "step" && mark.event,
        "cast" in mark && Object.values(mark.cast).map(titleOf).join(", "),
        mark.kind === "step" && mark.planned && "added by the planner",
        mark.kind === "edit" && `revision ${mark.rev}`,
        isTrouble ? outcome : CUT_SHORT[outcome],
      ];
      return {
        key: String(index),
        from: mark.from,
        to: mark.to,
        title: titleOfMark(mark),
        detail: notes.filter(Boolean).join(" · "),
        tone: isTrouble ? "bad" : TONES[kind],
      };
    });
}

/** Each goes in the first row that is free, so that no zoom moves it to another. */
export function rowsOf(spans: readonly Span[]): Span[][] {
  const rows: Span[][] = [];
  for (const span of spans.toSorted((a, b) => a.from - b.from)) {
    const row = rows.find((taken) => (taken[taken.length - 1].to ?? Infinity) <= span.from);
    if (row) {
      row.push(span);
    } else {
      rows.push([span]);
    }
  }
  return rows;
}

/** Those of a row that are in sight. Slivers that touch are joined, so there are never many. */
export function blocksOf(row: readonly Span[], scale: Scale): Block[] {
  const blocks: Block[] = [];
  let slivers: Block | undefined;
  for (const span of row) {
    const left = Math.max(pixelOf(scale, span.from), 0);
    const right = Math.min(pixelOf(scale, span.to ?? Infinity), scale.width);
    const isSliver = right - left < MIN_PIXELS;
    if (right < left) {
      continue;
    }
    if (isSliver && slivers && left < slivers.right + MIN_PIXELS) {
      slivers.spans.push(span);
      slivers.right = right;
    } else {
      blocks.push({ spans: [span], left, right });
      slivers = isSliver ? blocks.at(-1) : undefined;
    }
  }
  return blocks;
}

/** The nearest tick before or after another at which a mark starts or an arc ends. */
export function nextMark(marks: readonly Mark[], tick: number, way: 1 | -1): number | undefined {
  const ticks = marks.flatMap(({ kind, from, to }) => (kind === "arc" && to ? [from, to] : [from]));
  return ticks
    .filter((other) => (other - tick) * way > 0)
    .sort((a, b) => (a - b) * way)
    .at(0);
}
