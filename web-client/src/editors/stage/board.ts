import { createContext, useContext, useMemo } from "react";
import {
  type Bounds,
  boundsOf,
  centreOf,
  cornersOf,
  overlap,
  type Point,
  type Ring,
  squareAround,
} from "../../common/geometry";
import { Store } from "../../common/store";
import type { Catalogue } from "../../editing/catalogue";
import { entryAround } from "../../editing/changes";
import type { Outcome } from "../../editing/draft";
import { pathOf, pointerOf } from "../../editing/json";
import type { Studio } from "../../studio/context";
import { useSlice } from "../../studio/hooks";
import { changesToPiece, extentOf, isPlaced, middleOf, type Piece } from "./pieces";
import { type Focus, focusOn, type Lens, sightOf, toMetres, zoomed } from "./plan/lens";
import { flawOf, WALL_METRES } from "./shapes";

const LEAST_FRAMED_METRES = 15;
const ZOOM_FACTOR = 1.5;

export type Pen = "building" | "wall" | "zone" | "crowd";

/** The last two are for a floor plan: to scale it, and to move it. */
export type Tool = "select" | Pen | "measure" | "slide";

export interface BoardState {
  catalogue: Catalogue;
  pieces: readonly Piece[];
  ground: Point;
  frame: Point;
  /** Null shows all of the ground. */
  focus: Focus | null;
  tool: Tool;
  snaps: boolean;
  wallMetres: number;
  /** Those of the shape that is being drawn. */
  points: Ring;
  /** Whether it is being dragged out as a rectangle. */
  isBoxing: boolean;
  /** Where a click would land. */
  cursor: Point | null;
  marquee: Bounds | null;
  /** Pieces as a drag or a held key has them, before that is an edit. */
  altered: readonly Piece[];
  /** Likewise the floor plan's corner. */
  slidTo: Point | null;
  /** Two points of the floor plan, whose distance is being asked for. */
  measured: Ring | null;
  tracingOpacity: number;
}

/** The drawing board: all of the Stage tab's state that is not in the world file. */
export class Board extends Store<BoardState> {
  surface: SVGSVGElement | null = null;

  constructor(
    readonly studio: Studio,
    start: Pick<BoardState, "catalogue" | "pieces" | "ground" | "focus">,
  ) {
    super({
      ...start,
      frame: [0, 0],
      tool: "select",
      snaps: true,
      wallMetres: WALL_METRES.usual,
      points: [],
      isBoxing: false,
      cursor: null,
      marquee: null,
      altered: [],
      slidTo: null,
      measured: null,
      tracingOpacity: 0.6,
    });
  }

  get bounds(): Bounds {
    return boundsOf([[0, 0], this.get().ground]);
  }

  get lens(): Lens {
    return lensOf(this.get());
  }

  get selected(): Piece[] {
    const { selection } = this.studio.bench.get();
    const pointers = new Set(selection.map((pointer) => pointerOf(entryAround(pathOf(pointer)))));
    return this.get().pieces.filter(({ pointer }) => pointers.has(pointer));
  }

  select(pieces: readonly Pick<Piece, "path">[]): void {
    this.studio.bench.select(...pieces.map(({ path }) => path));
  }

  toggle(piece: Piece): void {
    const { selected } = this;
    const others = selected.filter(({ pointer }) => pointer !== piece.pointer);
    this.select(others.length < selected.length ? others : [...selected, piece]);
  }

  take(tool: Tool): void {
    this.set({ tool, points: [], isBoxing: false });
    this.surface?.focus();
  }

  metresAt({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const { left = 0, top = 0 } = this.surface?.getBoundingClientRect() ?? {};
    return toMetres(this.lens, [clientX - left, clientY - top]);
  }

  /** One edit for them all. */
  commit(altered = this.get().altered): Outcome | undefined {
    if (altered.length === 0) {
      return undefined;
    }
    const { draft, session } = this.studio;
    const originals = new Map(this.get().pieces.map((piece) => [piece.pointer, piece]));
    const pairs = altered.flatMap((after) => {
      const before = originals.get(after.pointer);
      return before ? [{ before, after }] : [];
    });
    const flaw = pairs
      .map(({ before, after }) => !after.at && !flawOf(before.region) && flawOf(after.region))
      .find(Boolean);
    this.set({ altered: [] });
    this.showInView(altered);
    if (flaw) {
      session.complain(flaw);
      return undefined;
    }
    return draft.edit(...pairs.flatMap(({ before, after }) => changesToPiece(before, after)));
  }

  /** One step in, or with -1, out. */
  zoom(direction: 1 | -1): void {
    this.set({ focus: zoomed(this.lens, ZOOM_FACTOR ** direction) });
  }

  /** Fills the plan with them, or with none, with all of the ground. */
  frameOn(pieces: readonly Piece[]): void {
    const placed = pieces.filter(isPlaced);
    const { frame } = this.get();
    const focus = focusOn(extentOf(placed), frame);
    const closest = focusOn(squareAround([0, 0], LEAST_FRAMED_METRES / 2), frame).scale;
    const scale = Math.min(focus.scale, closest);
    this.set({ focus: placed.length > 0 ? { ...focus, scale } : null });
  }

  showInView(pieces: readonly Piece[]): void {
    if (pieces.length > 0) {
      this.studio.view.get().vantage?.show(middleOf(pieces));
    }
  }

  keepInSight(bounds: Bounds): void {
    if (!overlap(bounds, sightOf(this.lens))) {
      this.set({ focus: { centre: centreOf(cornersOf(bounds)), scale: this.lens.scale } });
    }
  }
}

function lensOf({ focus, frame, ground }: Pick<BoardState, "focus" | "frame" | "ground">): Lens {
  return { ...(focus ?? focusOn(boundsOf([[0, 0], ground]), frame)), frame };
}

export const BoardContext = createContext<Board | null>(null);

export function useBoard(): Board {
  return useContext(BoardContext) as Board;
}

export function useBoardState<Key extends keyof BoardState>(key: Key): BoardState[Key] {
  return useSlice(useBoard(), (state) => state[key]);
}

/** The selected pieces. */
export function useSelected(): Piece[] {
  const board = useBoard();
  useBoardState("pieces");
  useSlice(board.studio.bench, ({ selection }) => selection);
  return board.selected;
}

export function useLens(): Lens {
  const focus = useBoardState("focus");
  const frame = useBoardState("frame");
  const ground = useBoardState("ground");
  return useMemo(() => lensOf({ focus, frame, ground }), [focus, frame, ground]);
}
