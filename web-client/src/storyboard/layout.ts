// Beats are bands down the page. Within one, a step lies below those that it comes after.
import type { Point } from "../common/geometry";
import { groupBy } from "../common/lists";
import { type ArcEntry, listOf } from "../editing/format";
import { beatOf, beatsOf, type Steps, stepsOf, type Tie } from "./order";

// All in pixels.
const LEAST_CARD_WIDTH = 168;
const LIKELY_CARD_HEIGHT = 68;
const MARGIN = 16;
const COLUMN_GAP = 18;
const LINE_GAP = 22;
const TITLE_HEIGHT = 34;
const EMPTY_BAND_HEIGHT = 30;
const BAND_FOOT = 14;
const CORNER = 6;
/** Termination edges run level with the cards' titles. */
const TITLE_MIDDLE = 16;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
  line: number;
  column: number;
  /** Where the tallest card of its line ends. */
  floor: number;
}

/** The band whose beat is null holds the steps that have none and come after no beat's step. */
export interface Band {
  beat: number | null;
  y: number;
  height: number;
  steps: string[];
}

export interface Layout {
  bands: Band[];
  /** In reading order. */
  boxes: Map<string, Box>;
  height: number;
}

interface Rank {
  beat: number | null;
  depth: number;
}

export function layOut(arc: ArcEntry, width: number, heights: ReadonlyMap<string, number>): Layout {
  const steps = stepsOf(arc);
  const ranks = ranksOf(steps);
  const byBeat = groupBy([...steps.keys()], (name) => ranks.get(name)?.beat);
  const room = width - 2 * MARGIN + COLUMN_GAP;
  const columns = Math.max(Math.floor(room / (LEAST_CARD_WIDTH + COLUMN_GAP)), 1);
  const pitch = Math.floor(room / columns);
  const boxes = new Map<string, Box>();
  let y = 0;
  let line = 0;
  const placeLine = (names: readonly string[], wanted: (name: string) => number): void => {
    const heightOf = (name: string): number => heights.get(name) ?? LIKELY_CARD_HEIGHT;
    const floor = y + Math.max(...names.map(heightOf));
    let column = -1;
    names.forEach((name, index) => {
      column = Math.max(column + 1, Math.min(wanted(name), columns - names.length + index));
      const x = MARGIN + column * pitch;
      const size = { width: pitch - COLUMN_GAP, height: heightOf(name) };
      boxes.set(name, { x, y, ...size, line, column, floor });
    });
    y = floor + LINE_GAP;
    line++;
  };

  const bands = [...(byBeat.has(null) ? [null] : []), ...beatsOf(arc)].map((beat) => {
    const top = y;
    const names = byBeat.get(beat) ?? [];
    const wanted = (name: string): number => {
      const above = listOf(steps.get(name)?.after).filter((other) => names.includes(other));
      return above.length > 0 ? Math.min(...above.map((each) => boxes.get(each)?.column ?? 0)) : 0;
    };
    y += TITLE_HEIGHT;
    const tiers = [...groupBy(names, (name) => ranks.get(name)?.depth ?? 0)];
    for (const [, tier] of tiers.sort(([a], [b]) => a - b)) {
      const ordered = withCompanionsBeside(steps, tier).sort(
        (a, b) => wanted(a) - wanted(b) || Number(isFree(steps, a)) - Number(isFree(steps, b)),
      );
      for (let first = 0; first < ordered.length; first += columns) {
        placeLine(ordered.slice(first, first + columns), wanted);
      }
    }
    y += BAND_FOOT + (names.length > 0 ? -LINE_GAP : EMPTY_BAND_HEIGHT);
    return { beat, y: top, height: y - top, steps: names };
  });
  return { bands, boxes, height: y };
}

function isFree(steps: Steps, name: string): boolean {
  return beatOf(steps.get(name)) === null;
}

/** A step with no beat is shown in the band in which it can start. */
function ranksOf(steps: Steps): Map<string, Rank> {
  const ranks = new Map<string, Rank>();
  const rank = (name: string): Rank => {
    const known = ranks.get(name);
    if (known) {
      return known;
    }
    // Two authors' edits can form a cycle for the moment before one is refused.
    const found = { beat: beatOf(steps.get(name)), depth: 0 };
    ranks.set(name, found);
    const above = listOf(steps.get(name)?.after).map(rank);
    const beats = above.flatMap(({ beat }) => beat ?? []);
    found.beat ??= beats.length > 0 ? Math.max(...beats) : null;
    const depths = above.map(({ beat, depth }) => (beat === found.beat ? depth + 1 : 0));
    found.depth = Math.max(0, ...depths);
    return found;
  };
  [...steps.keys()].forEach(rank);
  return ranks;
}

/** Each step follows the one that it ends with. */
function withCompanionsBeside(steps: Steps, tier: readonly string[]): string[] {
  const byEnder = groupBy(tier, (name) =>
    listOf(steps.get(name)?.ends_with).find((other) => tier.includes(other)),
  );
  const train = (name: string): string[] => [name, ...(byEnder.get(name) ?? []).flatMap(train)];
  return [...new Set([...(byEnder.get(undefined) ?? []).flatMap(train), ...tier])];
}

export function areNeighbours(one: Box, other: Box): boolean {
  return one.line === other.line && Math.abs(one.column - other.column) === 1;
}

/** The corners of an edge from the awaited step to the one that waits. It keeps to the gaps. */
export function routeOf(kind: Tie["kind"], from: Box, to: Box): Point[] {
  const isRightward = to.column > from.column;
  const sideOf = ({ x, width }: Box, isRight: boolean): number => (isRight ? x + width : x);
  const gutterOf = (box: Box, isRight: boolean): number =>
    sideOf(box, isRight) + (isRight ? COLUMN_GAP : -COLUMN_GAP) / 2;
  const above = to.y - LINE_GAP / 2;
  if (kind === "after") {
    const start: Point = [from.x + from.width / 2, from.y + from.height];
    const end: Point = [to.x + to.width / 2, to.y];
    const below = from.floor + LINE_GAP / 2;
    const gutter = gutterOf(to, to.column < from.column);
    const detour: Point[] =
      below === above
        ? []
        : [
            [gutter, below],
            [gutter, above],
          ];
    return [start, [start[0], below], ...detour, [end[0], above], end];
  }
  const entersRight = !isRightward;
  const leavesRight = to.column >= from.column;
  const start: Point = [sideOf(from, leavesRight), from.y + TITLE_MIDDLE];
  const end: Point = [sideOf(to, entersRight), to.y + TITLE_MIDDLE];
  const [out, back] = [gutterOf(from, leavesRight), gutterOf(to, entersRight)];
  const detour: Point[] =
    out === back
      ? []
      : [
          [out, above + 4],
          [back, above + 4],
        ];
  return [start, [out, start[1]], ...detour, [back, end[1]], end];
}

/** An SVG path through the points, with its corners rounded. */
export function pathThrough(corners: readonly Point[]): string {
  const towards = ([x, y]: Point, [toX, toY]: Point): Point => {
    const share = Math.min(CORNER / (Math.hypot(toX - x, toY - y) || 1), 0.5);
    return [x + (toX - x) * share, y + (toY - y) * share];
  };
  const bends = corners
    .slice(1, -1)
    .map((at, index) => `L${towards(at, corners[index])}Q${at} ${towards(at, corners[index + 2])}`);
  return `M${corners[0]}${bends.join("")}L${corners.at(-1)}`;
}
