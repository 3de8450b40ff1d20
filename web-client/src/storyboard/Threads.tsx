import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Point } from "../common/geometry";
import { useSlice } from "../editing/hooks";
import { useSelectedObject } from "./CastStrip";
import type { Script } from "./script";
import { useWriter } from "./writer";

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
  return chipsIn(".cast-strip").flatMap((source) => {
    const own = parts.filter(({ dataset }) => dataset.object === source.dataset.object);
    const ends = own
      .map((chip) => chip.getBoundingClientRect())
      .filter(({ top }) => top > strip.bottom && top < frame.bottom)
      .map(({ left, top }): Point => [left + 11, top]);
    const from = source.getBoundingClientRect();
    const [x, y] = [from.left + 11 - frame.left, Math.min(from.bottom, strip.bottom) - frame.top];
    return (pointer && source.dataset.object === object ? [pointer] : ends).map(([toX, toY]) => {
      const end = [toX - frame.left, toY - frame.top];
      const middle = (y + end[1]) / 2;
      return {
        tint: source.dataset.tint,
        path: `M${x},${y}C${x},${middle} ${end[0]},${middle} ${end}`,
      };
    });
  });
}
