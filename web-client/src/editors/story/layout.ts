// Beats are bands down the page. Within one, a step lies below those that it comes after.
import { cheapest, groupBy } from "../../common/lists";
import { type ArcEntry, listOf } from "../../editing/format";
import { beatOf, beatsOf, type Steps, stepsOf } from "./order";

// All in pixels.
const LEAST_CARD_WIDTH = 168;
const LIKELY_CARD_HEIGHT = 68;
const MARGIN = 16;
export const COLUMN_GAP = 18;
export const LINE_GAP = 22;
const TITLE_HEIGHT = 34;
const EMPTY_BAND_HEIGHT = 30;
const BAND_FOOT = 14;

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
  const heightOf = (name: string): number => heights.get(name) ?? LIKELY_CARD_HEIGHT;
  const bands = [...(byBeat.has(null) ? [null] : []), ...beatsOf(arc)].map((beat) => {
    const top = y;
    const names = byBeat.get(beat) ?? [];
    y += TITLE_HEIGHT;
    for (const cells of gridOf(steps, inTiers(steps, names, ranks), columns)) {
      const floor = y + Math.max(...Object.values(cells).map(heightOf));
      cells.forEach((name, column) => {
        const size = { width: pitch - COLUMN_GAP, height: heightOf(name) };
        boxes.set(name, { x: MARGIN + column * pitch, y, ...size, line, column, floor });
      });
      y = floor + LINE_GAP;
      line++;
    }
    y += BAND_FOOT + (names.length > 0 ? -LINE_GAP : EMPTY_BAND_HEIGHT);
    return { beat, y: top, height: y - top, steps: names };
  });
  return { bands, boxes, height: y };
}

/** Lines of cells, with holes. Each step takes the nearest cell below those that it comes after. */
function gridOf(steps: Steps, names: readonly string[], columns: number): string[][] {
  const grid: string[][] = [];
  const cells = new Map<string, { line: number; column: number }>();
  const freeIn = (line: number): number[] =>
    [...Array(columns).keys()].filter((column) => grid[line]?.[column] === undefined);
  for (const name of names) {
    const above = listOf(steps.get(name)?.after).flatMap((other) => cells.get(other) ?? []);
    const wanted = above.length > 0 ? Math.min(...above.map(({ column }) => column)) : 0;
    let line = Math.max(0, ...above.map((cell) => cell.line + 1));
    while (freeIn(line).length === 0) {
      line++;
    }
    const column = cheapest(freeIn(line).reverse(), (each) => Math.abs(each - wanted));
    grid[line] ??= [];
    grid[line][column] = name;
    cells.set(name, { line, column });
  }
  return grid;
}

/** By depth; and within one, those with no beat last. */
function inTiers(
  steps: Steps,
  names: readonly string[],
  ranks: ReadonlyMap<string, Rank>,
): string[] {
  const tiers = [...groupBy(names, (name) => ranks.get(name)?.depth ?? 0)].sort(
    ([a], [b]) => a - b,
  );
  return tiers.flatMap(([, tier]) =>
    withCompanionsBeside(steps, tier).sort(
      (a, b) => Number(isFree(steps, a)) - Number(isFree(steps, b)),
    ),
  );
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
