import type { ReactNode } from "react";
import type { Point } from "../common/geometry";
import { Icon } from "../controls/Button";
import { entriesOf, type StepEntry } from "../editing/format";
import { pathOf } from "../editing/json";
import type { Stage } from "../stage/stage";
import { usePart, useSelection } from "../studio/hooks";
import { useFrequentRedraw } from "./redraw";

/** A pin in the 3D view for each point that the selected step is given. */
export function Places({ stage }: { stage: Stage }): ReactNode {
  const [section, arc = "", key = "", name = ""] = pathOf(useSelection().at(-1) ?? "");
  const step = usePart<StepEntry>(["arcs", arc, key, name]);
  const given = section === "arcs" ? entriesOf(step?.with) : [];
  const places = given.filter((pair): pair is [string, Point] => Array.isArray(pair[1]));
  useFrequentRedraw(places.length > 0);
  return places.map(([param, [x, y]]) => {
    const pixel = stage.pixelOf([x, y, 0]);
    return (
      pixel && (
        <div key={param} className="place" style={{ translate: `${pixel[0]}px ${pixel[1]}px` }}>
          <Icon name="pin" />
          <span>{param}</span>
        </div>
      )
    );
  });
}
