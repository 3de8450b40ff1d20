import "./stage.css";
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useState } from "react";
import type { Point } from "../../common/geometry";
import { keep, recall } from "../../common/shelf";
import { Columns, Main, Sidebar } from "../../controls";
import type { WorldFile } from "../../editing/format";
import { useTools } from "../../studio/context";
import { useCatalogue, usePart, useSection, useWorld } from "../../studio/hooks";
import { Board, BoardContext } from "./board";
import { Properties } from "./forms/Properties";
import { ScaleDialog } from "./forms/TracingForm";
import { reachIntoView } from "./inView";
import { pressKey, releaseKey } from "./keys";
import { Outline } from "./Outline";
import { Palette } from "./Palette";
import { OBSTACLES, piecesOf } from "./pieces";
import { Plan } from "./plan/Plan";
import { Prompt, Status, Tools } from "./Tools";

/** The ground, what stands on it, and who is there. */
export function StageTab(): ReactNode {
  const board = useFreshBoard();
  useEffect(() => {
    const { vantage } = board.studio.view.get();
    return vantage ? reachIntoView(board, vantage) : undefined;
  }, [board]);
  return (
    <BoardContext value={board}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it takes the keys that its controls leave. */}
      <div
        className="stagecraft"
        onKeyDown={(event) => pressKey(board, event)}
        onKeyUp={(event) => releaseKey(board, event)}
        onBlur={() => board.commit()}
      >
        <Columns>
          <Main>
            <Tools />
            <Plan>
              <Prompt />
            </Plan>
            <Status />
            <div className="drawers">
              <Palette />
              <Outline />
            </div>
          </Main>
          <Sidebar label="Properties" isWide>
            <Properties />
          </Sidebar>
        </Columns>
        <ScaleDialog />
      </div>
    </BoardContext>
  );
}

/** A board that follows the world file, and opens on what it last showed. */
function useFreshBoard(): Board {
  const studio = useTools();
  const catalogue = useCatalogue();
  const ground = usePart<Point>(["ground", "size"]) as Point;
  const obstacles = usePart<WorldFile["ground"]["obstacles"]>(OBSTACLES);
  const [zones, objects, crowds] = [
    useSection("zones"),
    useSection("objects"),
    useSection("crowds"),
  ];
  const shelf = `plan of ${useWorld().scene.name}`;
  const pieces = useMemo(() => {
    const { world } = studio.session.get();
    const typeOf = (name: string) => world?.objectNamed(name)?.type;
    return piecesOf({ obstacles, zones, objects, crowds }, catalogue, typeOf);
  }, [studio, obstacles, zones, objects, crowds, catalogue]);
  const [board] = useState(() => {
    const focus = recall("sessionStorage", shelf, null);
    return new Board(studio, { catalogue, pieces, ground, focus });
  });
  useLayoutEffect(
    () => board.set({ catalogue, pieces, ground }),
    [board, catalogue, pieces, ground],
  );
  useEffect(() => () => void keep("sessionStorage", shelf, board.get().focus), [board, shelf]);
  return board;
}
