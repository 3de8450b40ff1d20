import { type ReactNode, useRef, useState } from "react";
import { distance, type Ring } from "../../../common/geometry";
import {
  Button,
  Checkbox,
  Dialog,
  Fault,
  Field,
  Progress,
  Row,
  Section,
  Slider,
} from "../../../controls";
import { remove, set } from "../../../editing/changes";
import type { TracingEntry } from "../../../editing/format";
import { rounded, tidy } from "../../../editing/rounding";
import { usePart } from "../../../studio/hooks";
import { useBoard, useBoardState } from "../board";
import { TRACING, tracingFrom } from "../tracing";
import { PairField } from "./fields";

export function TracingForm(): ReactNode {
  const board = useBoard();
  const { draft } = board.studio;
  const tracing = usePart<TracingEntry>(TRACING);
  const tool = useBoardState("tool");
  const opacity = useBoardState("tracingOpacity");
  const chooser = useRef<HTMLInputElement>(null);
  const [progress, setProgress] = useState<ReactNode>(null);
  const load = async (file: File): Promise<void> => {
    setProgress(<Progress label="Reading the picture…" />);
    const entry = await tracingFrom(file, board.get().ground).catch(() => null);
    setProgress(!entry && <Fault text={`${file.name} is not a picture. Try a PNG or JPEG.`} />);
    if (entry) {
      void draft.edit(set(TRACING, entry));
      board.take("measure");
    }
  };
  const discard = (
    <Button icon="trash" hint="Remove the floor plan" onClick={() => draft.edit(remove(TRACING))} />
  );
  return (
    <Section
      title="Floor plan"
      hint={tracing ? undefined : "A drawing or a map to trace over. Only authors see it."}
      tools={tracing && discard}
    >
      <input
        ref={chooser}
        type="file"
        accept="image/*"
        hidden
        onChange={({ target }) => {
          for (const file of target.files ?? []) {
            void load(file);
          }
          target.value = "";
        }}
      />
      {tracing ? (
        <>
          <Row>
            {(["measure", "slide"] as const).map((each) => (
              <Button
                key={each}
                className="outlined"
                pressed={tool === each}
                onClick={() => board.take(tool === each ? "select" : each)}
              >
                {each === "measure" ? "Set scale" : "Move"}
              </Button>
            ))}
          </Row>
          <PairField
            labels={["West edge", "South edge"]}
            value={tracing.at}
            onChange={(at) => draft.edit(set([...TRACING, "at"], at))}
          />
          <Slider
            label="Opacity"
            min={0}
            max={1}
            step={0.1}
            value={opacity}
            format={(share) => `${Math.round(100 * share)}%`}
            onChange={(tracingOpacity = 0) => board.set({ tracingOpacity })}
          />
        </>
      ) : (
        <Button icon="image" className="outlined" onClick={() => chooser.current?.click()}>
          Choose a picture…
        </Button>
      )}
      {progress}
    </Section>
  );
}

/** Once two points of the floor plan have been clicked, asks how far apart they really are. */
export function ScaleDialog(): ReactNode {
  const measured = useBoardState("measured");
  const tracing = usePart<TracingEntry>(TRACING);
  return measured && tracing && <Scaling {...{ measured, tracing }} />;
}

function Scaling({ measured, tracing }: { measured: Ring; tracing: TracingEntry }): ReactNode {
  const board = useBoard();
  const drawn = distance(measured[0], measured[1]);
  const [text, setText] = useState(String(rounded(drawn)));
  const [fitsGround, setFitsGround] = useState(board.get().pieces.length === 0);
  const factor = Number(text.replace(",", ".")) / drawn;
  const isSound = Number.isFinite(factor) && factor > 0;
  const size = tidy([tracing.size[0] * factor, tracing.size[1] * factor]);
  const run = (): unknown => {
    const fitting = [set([...TRACING, "at"], [0, 0]), set(["ground", "size"], size.map(Math.ceil))];
    board.frameOn([]);
    return board.studio.draft.edit(set([...TRACING, "size"], size), ...(fitsGround ? fitting : []));
  };
  return (
    <Dialog
      title="Scale the floor plan"
      action={{ label: "Scale", disabled: !isSound, run }}
      onClose={() => board.set({ measured: null })}
    >
      <Field
        label="Real distance between the two points, in metres"
        hint={`The picture will cover ${size[0]} by ${size[1]} m.`}
        fault={isSound ? undefined : "Type a number above 0."}
      >
        {(control) => (
          <input
            {...control}
            inputMode="decimal"
            value={text}
            onFocus={(event) => event.target.select()}
            onChange={(event) => setText(event.target.value)}
          />
        )}
      </Field>
      <Checkbox
        label="Make the ground that size too"
        value={fitsGround}
        onChange={(isOn = false) => setFitsGround(isOn)}
      />
    </Dialog>
  );
}
