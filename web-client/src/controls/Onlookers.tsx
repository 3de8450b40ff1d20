import type { ReactNode } from "react";
import { isWithin, type Path, pointerOf } from "../editing/json";
import { type Colleague, colorOf } from "../studio/company";
import { useTools } from "../studio/context";
import { useSlice } from "../studio/hooks";

/** The colleagues who have selected something at a path, or in it. */
export function useOnlookers(path: Path): Colleague[] {
  const outer = pointerOf(path);
  const colleagues = useSlice(useTools().company, (state) => state.colleagues);
  return colleagues.filter(({ selection }) => selection.some((at) => isWithin(at, outer)));
}

export function Onlookers({ path }: { path: Path }): ReactNode {
  return useOnlookers(path).map((colleague) => <Avatar key={colleague.player} {...colleague} />);
}

export function Avatar({ name, player }: Pick<Colleague, "name" | "player">): ReactNode {
  const initials = name.split(/\s+/, 2).map((word) => [...word][0]);
  return (
    <span
      className="avatar"
      role="img"
      aria-label={name}
      title={name}
      style={{ background: colorOf(player) }}
    >
      {initials.join("")}
    </span>
  );
}
