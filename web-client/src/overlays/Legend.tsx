import type { ReactNode } from "react";
import { levelColor } from "./colors";

export function LevelBadge({ level }: { level: string }): ReactNode {
  return (
    <span className="level">
      <i style={{ borderColor: levelColor(level) }} />
      {level}
    </span>
  );
}

export function Legend({ levels }: { levels: readonly string[] }): ReactNode {
  return (
    <section className="panel legend" aria-label="Levels">
      <h3>Levels, highest first</h3>
      {levels.toReversed().map((level) => (
        <LevelBadge key={level} level={level} />
      ))}
    </section>
  );
}
