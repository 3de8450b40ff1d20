import type { ReactNode } from "react";
import { Button, ClockField, NumberField, Row, Section, TextField } from "../../../controls";
import { set } from "../../../editing/changes";
import { namesOf } from "../../../editing/format";
import { ImportButton } from "../../../maps/MapImport";
import { useSection, useWorld } from "../../../studio/hooks";
import { useBoard, useBoardState } from "../board";
import { PairField, SurfaceFields } from "./fields";
import { TracingForm } from "./TracingForm";

const GROUND_METRES = { min: 1, max: 4096 };

export function WorldForm(): ReactNode {
  const { draft, bench } = useBoard().studio;
  const layouts = namesOf(useSection("layouts"));
  return (
    <>
      <Section title="General">
        <TextField label="Title" path={["title"]} placeholder={useWorld().scene.name} />
        <TextField label="About" path={["about"]} isMultiline />
      </Section>
      <Section title="Ground">
        <PairField
          labels={["Width", "Depth"]}
          {...GROUND_METRES}
          value={useBoardState("ground")}
          onChange={(size) => draft.edit(set(["ground", "size"], size))}
        />
        <SurfaceFields entry={["ground"]} none="Default" />
        <ImportButton />
      </Section>
      <Section title="Clock" hint="At a rate of 60, an hour passes in a minute.">
        <Row>
          <ClockField label="Starts at" path={["clock", "start"]} placeholder="12:00" />
          <NumberField label="Rate" path={["clock", "rate"]} placeholder="1" min={0} />
        </Row>
      </Section>
      <TracingForm />
      {layouts.length > 0 && (
        <Section
          title="Layouts"
          hint="These repeat blocks across the ground. Their copies are grey on the plan, and are changed in Source."
        >
          {layouts.map((name) => (
            <Button key={name} className="link" onClick={() => bench.reveal(["layouts", name])}>
              {name}
            </Button>
          ))}
        </Section>
      )}
      <Section title="Chance" startsOpen={false}>
        <NumberField
          label="Seed"
          hint="Another number gives other luck."
          path={["seed"]}
          placeholder="1"
          min={0}
          isWhole
        />
      </Section>
    </>
  );
}
