import { type ReactNode, useMemo } from "react";
import { titleOf } from "walkon-client";
import { useSlice } from "../editing/hooks";
import { useTools } from "../studio/context";
import { Lane } from "../timeline/Lane";
import type { Span } from "../timeline/spans";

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
