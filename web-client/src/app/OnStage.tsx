import type { ReactNode } from "react";
import { Avatar } from "../controls/Onlookers";
import { pathOf } from "../editing/json";
import type { Stage } from "../stage/stage";
import { useTools } from "../studio/context";
import { useSlice } from "../studio/hooks";
import { Cursors } from "../together/Cursors";
import { Places } from "./Places";
import { useFrequentRedraw } from "./redraw";

/** What authors see over the 3D view: a step's places, and colleagues' pointers and selections. */
export function OnStage({ stage }: { stage: Stage }): ReactNode {
  const { company } = useTools();
  const colleagues = useSlice(company, (state) => state.colleagues);
  const isPointedAt = useSlice(company, ({ cursors }) => cursors.some(({ on }) => on === "ground"));
  const marks = colleagues.flatMap((colleague) => {
    const [section, object] = pathOf(colleague.selection.at(-1) ?? "");
    return section === "objects" && object !== undefined ? [{ colleague, object }] : [];
  });
  useFrequentRedraw(isPointedAt || marks.length > 0);
  return (
    <div className="on-stage">
      <Places stage={stage} />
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
