import { type ReactNode, useEffect, useReducer } from "react";
import { useSlice } from "../editing/hooks";
import { pathOf } from "../editing/json";
import type { Stage } from "../stage/stage";
import { useTools } from "../studio/context";
import { Cursors } from "./Cursors";
import { Avatar } from "./Onlookers";

const FOLLOW_EVERY_MS = 50;

/** Colleagues' pointers in the 3D view, and their faces over whom they have selected. */
export function OnStage({ stage }: { stage: Stage }): ReactNode {
  const { company } = useTools();
  const colleagues = useSlice(company, (state) => state.colleagues);
  const isPointedAt = useSlice(company, ({ cursors }) => cursors.some(({ on }) => on === "ground"));
  const [, follow] = useReducer((count: number) => count + 1, 0);
  const marks = colleagues.flatMap((colleague) => {
    const [section, object] = pathOf(colleague.selection.at(-1) ?? "");
    return section === "objects" && object !== undefined ? [{ colleague, object }] : [];
  });
  const isBusy = isPointedAt || marks.length > 0;
  useEffect(() => {
    // The camera and the actors move without telling React.
    const timer = isBusy ? setInterval(follow, FOLLOW_EVERY_MS) : undefined;
    return () => clearInterval(timer);
  }, [isBusy]);
  return (
    <div className="on-stage">
      <Cursors on="ground" toPixels={(at) => stage.pixelOf([...at, 0])} />
      {marks.map(({ colleague, object }) => {
        const pixel = stage.pixelOver(object);
        return (
          pixel && (
            <div
              key={colleague.player}
              className="mark"
              style={{ translate: `${pixel[0]}px ${pixel[1]}px` }}
            >
              <Avatar {...colleague} />
            </div>
          )
        );
      })}
    </div>
  );
}
