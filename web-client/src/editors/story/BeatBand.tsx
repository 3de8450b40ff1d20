import type { Node, NodeProps } from "@xyflow/react";
import type { ReactNode } from "react";
import { MenuButton, type MenuItem, Onlookers, TextField } from "../../controls";
import { pointerOf } from "../../editing/json";
import { useTools } from "../../studio/context";
import { useSlice } from "../../studio/hooks";
import { useFocusOnRequest } from "./focus";
import type { Band } from "./layout";
import { beatsOf } from "./order";
import { withBeatsSwapped } from "./revisions";
import type { Script } from "./script";
import { useWriter, type Writer } from "./writer";

export type BeatNode = Node<{ script: Script; band: Band; isAimedAt: boolean }, "beat">;

export function BeatBand({ data: { script, band, isAimedAt } }: NodeProps<BeatNode>): ReactNode {
  const { bench } = useTools();
  const writer = useWriter();
  const { beat } = band;
  const path = writer.beatPath(beat ?? -1);
  const isSelected = useSlice(bench, ({ selection }) => selection.includes(pointerOf(path)));
  const title = useFocusOnRequest<HTMLDivElement>(path);
  const isPlaying = script.run?.steps.some(
    (step) => step.beat === beat && step.status === "running",
  );
  if (beat === null) {
    return (
      <section className="band" aria-label="No beat" data-aimed={isAimedAt}>
        <header>
          <b className="number">–</b>
          <span>No beat</span>
          <small>These wait only for their arrows.</small>
        </header>
      </section>
    );
  }
  return (
    <section
      className="band"
      aria-label={`Beat ${beat}`}
      data-aimed={isAimedAt}
      data-selected={isSelected}
      data-playing={isPlaying}
    >
      <header>
        <button
          type="button"
          className="number"
          aria-label={`Select beat ${beat}`}
          title="Select this beat, for the next event that you choose"
          aria-current={isSelected}
          onClick={() => bench.select(path)}
        >
          {beat}
        </button>
        <div ref={title} className="title" onPointerDown={() => bench.select(path)}>
          <TextField
            label={`Title of beat ${beat}`}
            hidesLabel
            placeholder={`Beat ${beat}`}
            path={path}
          />
        </div>
        <Onlookers path={path} />
        <MenuButton label={`Actions of beat ${beat}`} items={menuFor(writer, script, beat)} />
      </header>
      {band.steps.length === 0 && <small>Drag an event into this beat.</small>}
    </section>
  );
}

function menuFor(writer: Writer, script: Script, beat: number): MenuItem[] {
  const beats = beatsOf(script.arc);
  const swap = (label: string, icon: "up" | "down", other?: number): MenuItem => ({
    label,
    icon,
    disabled: other === undefined,
    run: () => writer.revise(withBeatsSwapped(writer.arc, beat, other ?? beat)),
  });
  const place = beats.indexOf(beat);
  return [
    { label: "Insert a beat above", icon: "plus", run: () => writer.insertBeat(beat) },
    { label: "Insert a beat below", icon: "plus", run: () => writer.insertBeat(beat + 1) },
    swap("Move up", "up", beats[place - 1]),
    swap("Move down", "down", beats[place + 1]),
    {
      label: "Delete with its steps",
      icon: "trash",
      isGrave: true,
      run: () => writer.removeBeat(beat),
    },
  ];
}
