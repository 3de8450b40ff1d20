import { type ReactNode, useMemo } from "react";
import { titleOf } from "walkon-client";
import type { Span } from "../reel/spans";
import { useTools } from "../studio/context";
import { useSlice } from "../studio/hooks";
import { Lane } from "./Lane";

export function ShotLane(): ReactNode {
  const { cutting, bench } = useTools();
  const cuts = useSlice(cutting, (state) => state.cuts);
  const chosen = useSlice(bench, ({ tab, chosen }) =>
    tab === "Shots" ? chosen["/shots"] : undefined,
  );
  const spans = useMemo(
    () =>
      cuts.map(
        ({ shot, camera, from, to }): Span => ({
          key: `${from}`,
          from,
          to: Number.isFinite(to) ? to : null,
          title: titleOf(shot),
          detail: `${titleOf(camera)}, ${camera.from.lens} mm`,
          tone: "good",
          isChosen: shot.name === chosen,
          onChoose() {
            cutting.lookThrough(null);
            if (bench.get().tab === "Shots") {
              bench.select(["cameras", camera.name], ["shots", shot.name]);
            }
          },
        }),
      ),
    [cuts, chosen, cutting, bench],
  );
  return <Lane label="Shots" spans={spans} />;
}
