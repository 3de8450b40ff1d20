import type { CSSProperties, ReactNode } from "react";
import type { Point } from "../common/geometry";
import { colorOf } from "../studio/company";
import { useTools } from "../studio/context";
import { useSlice } from "../studio/hooks";

interface CursorsProps {
  on: string;
  /** From the surface's units to pixels within the nearest positioned ancestor. */
  toPixels(at: Point): Point | undefined;
}

/** Colleagues' pointers on one surface. */
export function Cursors({ on, toPixels }: CursorsProps): ReactNode {
  const cursors = useSlice(useTools().company, (state) => state.cursors);
  return cursors.map((cursor) => {
    const pixel = cursor.on === on ? toPixels(cursor.at) : undefined;
    const style = {
      "--tint": colorOf(cursor.player),
      translate: pixel?.map((n) => `${n}px`).join(" "),
    };
    return (
      pixel && (
        <div
          key={cursor.player}
          className="cursor"
          style={style as CSSProperties}
          aria-hidden="true"
        >
          <svg viewBox="0 0 16 16" aria-hidden="true">
            <path d="M1 1v12.5l3.6-3.2 5.6-.3z" />
          </svg>
          <span>{cursor.name}</span>
        </div>
      )
    );
  });
}
