import type { ReactNode } from "react";
import { type ListedShot, titleOf } from "walkon-client";
import { inWords } from "../../common/words";
import {
  Button,
  Combobox,
  type Option,
  Row,
  Section,
  Select,
  TextField,
  TimeField,
  Warnings,
} from "../../controls";
import { set } from "../../editing/changes";
import type { Cue } from "../../editing/cues";
import { type ArcEntry, entriesOf } from "../../editing/format";
import { useTools } from "../../studio/context";
import { useSection, useSlice } from "../../studio/hooks";
import { beatsOf } from "../story/order";
import { cueAtPlayhead } from "./crew";

const CUE_KEYS = ["arc", "beat", "step", "time"] as const;

export function ShotForm({ shot }: { shot: ListedShot }): ReactNode {
  const studio = useTools();
  const { draft, cutting } = studio;
  const arcs = useSection("arcs");
  const cameras = useSlice(cutting, ({ coverage }) => coverage.cameras);
  const { name, arc, beat, step } = shot;
  const path = ["shots", name];
  const recue = (cue: Cue): unknown =>
    draft.edit(...CUE_KEYS.map((key) => set([...path, key], cue[key])));
  const start = step === null ? (beat === null ? undefined : { beat }) : { step };
  return (
    <Section
      title="Shot"
      tools={
        <Button
          icon="clock"
          hint="Make it start at the playhead"
          onClick={() => recue(cueAtPlayhead(studio))}
        >
          Cut here
        </Button>
      }
    >
      <Warnings path={path} />
      <Row>
        <TextField label="Title" path={[...path, "title"]} placeholder={name} />
        <Combobox
          label="Camera"
          path={[...path, "camera"]}
          options={cameras.map((camera) => ({ value: camera.name, label: titleOf(camera) }))}
        />
      </Row>
      <Select
        label="Arc"
        none="None: by the time of the run"
        options={entriesOf(arcs).map(([value, { title }]) => ({ value, label: title }))}
        value={arc ?? undefined}
        onChange={(next) => recue({ arc: next })}
      />
      <Row>
        {arc !== null && (
          <Select
            label="Starts with"
            none="The arc"
            options={cuesOf(arcs?.[arc] ?? {})}
            value={start && JSON.stringify(start)}
            onChange={(cue = "{}") => recue({ arc, ...JSON.parse(cue) })}
          />
        )}
        <TimeField
          label={arc === null ? "Starts at" : "Delay"}
          path={[...path, "time"]}
          placeholder="0s"
        />
      </Row>
    </Section>
  );
}

function cuesOf(arc: ArcEntry): Option[] {
  return [
    ...beatsOf(arc).map((beat) => ({
      value: JSON.stringify({ beat }),
      label: [`Beat ${beat}`, arc.beats?.[beat]].filter(Boolean).join(": "),
    })),
    ...entriesOf(arc.steps).map(([step, { title }]) => ({
      value: JSON.stringify({ step }),
      label: `Step: ${title ?? inWords(step)}`,
    })),
  ];
}
