import { memo, type ReactNode, useId } from "react";
import { entriesOf, type WorldFile } from "../editing/format";
import { cellsOf, SHADOW, type Stroke, sketch, surfaceColor } from "./sketch";

/** A picture shows no more than this across, so that a city still has streets. */
const MAX_SPAN_METRES = 320;
const GRAINS_ACROSS = 190;

/** A world from above. */
export const Picture = memo(
  ({ file, isWhole }: { file: WorldFile; isWhole?: boolean }): ReactNode => {
    const id = useId();
    const [width, depth] = file.ground.size;
    const [across, up] = [width, depth].map((metres) =>
      isWhole ? metres : Math.min(metres, MAX_SPAN_METRES),
    );
    const grain = across / GRAINS_ACROSS;
    return (
      <svg
        viewBox={`0 ${-up} ${across} ${up}`}
        preserveAspectRatio={isWhole ? "xMidYMid meet" : "xMidYMid slice"}
        aria-hidden="true"
      >
        <g transform="scale(1 -1)">
          <rect width={width} height={depth} fill={surfaceColor(file.ground.look)} />
          {paths(sketch({ ...file, obstacles: file.ground.obstacles }, grain))}
          {entriesOf(file.layouts).map(([name, layout], index) => (
            <g key={name}>
              <defs>
                {entriesOf(layout.blocks).map(([letter, block]) => (
                  <g key={letter} id={`${id}-${index}-${letter.codePointAt(0)}`}>
                    {paths(sketch(block, grain / 2))}
                  </g>
                ))}
              </defs>
              {cellsOf(layout)
                .filter(({ letter, at }) => letter && at[0] < across && at[1] < up)
                .map(({ letter, at: [x, y] }) => (
                  <use
                    key={`${x} ${y}`}
                    href={`#${id}-${index}-${letter.codePointAt(0)}`}
                    x={x}
                    y={y}
                  />
                ))}
            </g>
          ))}
        </g>
      </svg>
    );
  },
);

function paths(strokes: readonly Stroke[]): ReactNode {
  return strokes.map(({ color, outline }, index) => (
    <path
      key={index}
      d={outline}
      fill={color}
      fillRule={color === SHADOW ? "nonzero" : "evenodd"}
    />
  ));
}
