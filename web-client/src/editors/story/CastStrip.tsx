import type { ReactNode } from "react";
import { useTools } from "../../studio/context";
import { useSlice } from "../../studio/hooks";
import { dragging } from "./dragging";
import { Participant } from "./Parts";
import { type Script, tintOf } from "./script";
import { useSelectedObject } from "./selection";
import { useWriter } from "./writer";

/** The diagram's objects. They stay in sight, to be dragged onto any step. */
export function CastStrip({ script }: { script: Script }): ReactNode {
  const { bench } = useTools();
  const writer = useWriter();
  const { world } = script.casting;
  const standingBy = useSlice(writer, (state) => state.standingBy);
  const selected = useSelectedObject();
  const isThing = (name: string): number => Number(world.actorNamed(name) === undefined);
  const objects = [...new Set([...script.cast, ...standingBy, ...(selected ? [selected] : [])])];
  const select = (name: string): void => {
    const kind = world.objectNamed(name)?.kind;
    if (name === selected || !kind) {
      writer.select();
    } else {
      bench.select([kind === "crowd" ? "crowds" : "objects", name]);
    }
  };
  return (
    <fieldset className="cast-strip" aria-label="Cast">
      {objects
        .sort((a, b) => isThing(a) - isThing(b))
        .map((name) => (
          <button
            key={name}
            type="button"
            className="chip"
            title="Drag onto a step, or click to see its parts"
            aria-current={name === selected}
            data-object={name}
            data-tint={tintOf(script, name)}
            data-selected={name === selected}
            onClick={() => select(name)}
            onPointerEnter={() => writer.set({ spotlit: name })}
            onPointerLeave={() => writer.set({ spotlit: null })}
            {...dragging(writer, "object", name)}
          >
            <Participant script={script} object={name} />
          </button>
        ))}
      {objects.length === 0 && <small>The cast gathers here.</small>}
    </fieldset>
  );
}
