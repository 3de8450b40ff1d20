import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Point } from "../../common/geometry";
import { useSlice } from "../../studio/hooks";
import { pathThrough } from "./routes";
import type { Script } from "./script";
import { useSelectedObject } from "./selection";
import { useWriter } from "./writer";

// All in pixels.
const CHIP_EDGE_TO_ICON = 11;
const LANE = 3;
const LANES = 3;

interface Thread {
  tint: string | undefined;
  path: string;
}

/**
 * Participation edges, from the cast to its parts. All at once they would hide the story, so they
 * are drawn for the object in the spotlight or being dragged, or else for the selected step.
 */
export function Threads({ script }: { script: Script }): ReactNode {
  const writer = useWriter();
  const overlay = useRef<SVGSVGElement>(null);
  const [threads, setThreads] = useState<Thread[]>([]);

  const selected = useSelectedObject();
  const dragged = useSlice(writer, ({ cargo }) => (cargo?.kind === "object" ? cargo.name : null));
  const spotlit = useSlice(writer, (state) => state.spotlit);
  const object = dragged ?? spotlit ?? selected;
  const step = writer.selectedSteps().at(-1);

  useEffect(() => {
    const board = overlay.current?.parentElement as HTMLElement;
    const draw = (event?: Event): void => {
      const pointer: Point | undefined =
        event instanceof DragEvent && dragged ? [event.clientX, event.clientY] : undefined;
      setThreads(threadsOn(board, object, step, pointer));
    };
    const moves = new MutationObserver(() => draw());
    moves.observe(board.querySelector(".page") as Node, {
      attributeFilter: ["style"],
      subtree: true,
    });
    board.addEventListener("scroll", draw, true);
    board.addEventListener("dragover", draw);
    draw();
    return () => {
      moves.disconnect();
      board.removeEventListener("scroll", draw, true);
      board.removeEventListener("dragover", draw);
    };
  }, [object, step, dragged, script]);

  return (
    <svg ref={overlay} className="threads" aria-hidden="true">
      {threads.map(({ tint, path }) => (
        <path key={path} d={path} data-tint={tint} />
      ))}
    </svg>
  );
}

function threadsOn(
  board: HTMLElement,
  object: string | undefined,
  step: string | undefined,
  pointer: Point | undefined,
): Thread[] {
  const frame = board.getBoundingClientRect();
  const strip = (board.querySelector(".cast-strip") as Element).getBoundingClientRect();
  const chipsIn = (selector: string): HTMLElement[] => [
    ...board.querySelectorAll<HTMLElement>(`${selector} [data-object]`),
  ];
  const parts =
    object === undefined
      ? step === undefined
        ? []
        : chipsIn(`[data-step="${CSS.escape(step)}"]`)
      : chipsIn(".step").filter(({ dataset }) => dataset.object === object);
  const local = ([x, y]: Point): Point => [x - frame.left, y - frame.top];
  const isWanted = ({ dataset: { object: name } }: HTMLElement): boolean =>
    name === object || parts.some(({ dataset }) => dataset.object === name);
  return chipsIn(".cast-strip")
    .filter(isWanted)
    .map((source, index) => {
      const from = source.getBoundingClientRect();
      const start: Point = [from.left + CHIP_EDGE_TO_ICON, Math.min(from.bottom, strip.bottom)];
      // One trunk runs down the margin, with a branch to the top of each step.
      const aside = LANE * (1 + (index % LANES));
      const trunk = frame.left + aside;
      const routeTo = (chip: HTMLElement): Point[][] => {
        const x = chip.getBoundingClientRect().left + CHIP_EDGE_TO_ICON;
        const { top } = (chip.closest(".step") as Element).getBoundingClientRect();
        const [first, last] = [strip.bottom - LANE, top - LANE - aside / 2];
        const corners: Point[] = [
          start,
          [start[0], first],
          [trunk, first],
          [trunk, last],
          [x, last],
          [x, top],
        ];
        return chip.dataset.object === source.dataset.object && last > strip.bottom
          ? [corners]
          : [];
      };
      const routes = pointer ? [[start, pointer]] : parts.flatMap(routeTo);
      const path = routes.map((corners) => pathThrough(corners.map(local))).join("");
      return { tint: source.dataset.tint, path };
    })
    .filter(({ path }) => path !== "");
}
