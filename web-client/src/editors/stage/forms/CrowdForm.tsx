import { type ReactNode, useCallback, useState } from "react";
import { NumberField, Row, Section, Select, Slider, TextField, TimeField } from "../../../controls";
import { set } from "../../../editing/changes";
import {
  type CrowdEntry,
  MOST_OBJECTS,
  namesOf,
  type ObjectEntry,
  type Spread,
  USUAL_SPEED,
} from "../../../editing/format";
import { rounded } from "../../../editing/rounding";
import { usePart } from "../../../studio/hooks";
import { usePolling } from "../../../studio/polling";
import { peopleIn } from "../belongings";
import { useBoard, useBoardState } from "../board";
import { peopleChange, speedsAround } from "../making";
import { isPlaced, type Piece } from "../pieces";
import { DayCurve } from "./DayCurve";
import { NameField } from "./fields";
import { MixSliders } from "./MixSliders";
import { ShapeSections } from "./ShapeForms";

const MEMBERSHIPS = [{ value: "static", label: "Static" }];

export function CrowdForm({ piece }: { piece: Piece }): ReactNode {
  const board = useBoard();
  const { draft, session } = board.studio;
  const { path, name } = piece;
  const crowd = usePart<CrowdEntry>(path) ?? { zone: "" };
  const inspect = useCallback(
    async () => (await session.get().world?.inspect(name))?.crowd ?? null,
    [session, name],
  );
  const report = usePolling(inspect);
  const [chosen, setChosen] = useState<string | null>(null);
  const shift = namesOf(crowd.shifts).find((each) => each === chosen) ?? null;

  const families = peopleIn(board, crowd.zone);
  const counting = { min: 0, max: MOST_OBJECTS, isWhole: true, required: true };
  return (
    <>
      <Section title="General">
        <Row>
          <NameField piece={piece} />
          <TextField label="Title" path={[...path, "title"]} />
        </Row>
        <div className="pairs">
          {families.map((family) => (
            <NumberField
              key={family.name}
              label={families.length > 1 ? `People: ${family.name}` : "People"}
              path={[...family.path, "count"]}
              {...counting}
            />
          ))}
          {families.length === 0 && (
            <NumberField
              label="People"
              {...counting}
              value={0}
              onChange={(count = 0) => draft.edit(peopleChange(board, crowd.zone, count))}
            />
          )}
          <Select
            label="Members"
            path={[...path, "members"]}
            value={crowd.members === "static" ? "static" : undefined}
            options={MEMBERSHIPS}
            none="Dynamic"
          />
        </div>
        <small>
          {crowd.members === "static"
            ? "Those who start here stay in it"
            : "Whoever walks in joins it"}
          {report && `: ${report.members} now`}.
        </small>
      </Section>
      <MixSliders {...{ path, crowd, shift, report }} />
      <DayCurve {...{ path, crowd, shift }} onChoose={setChosen} />
      <Pace {...{ piece, families }} />
      {isPlaced(piece) && <ShapeSections piece={piece} />}
    </>
  );
}

function Pace({
  piece: { path },
  families,
}: {
  piece: Piece;
  families: readonly Piece[];
}): ReactNode {
  const { draft } = useBoard().studio;
  const catalogue = useBoardState("catalogue");
  const first = families[0] && draft.read<ObjectEntry>(families[0].path);
  const speed = first?.speed ?? catalogue.trait(first?.type ?? "actor", "speed");
  return (
    <Section title="Pace">
      {families.length > 0 && (
        <Slider
          label="Walking speed"
          min={0.5}
          max={2.5}
          step={0.1}
          value={meanOf(speed ?? USUAL_SPEED)}
          format={(mean) => `${mean.toFixed(1)} m/s`}
          onChange={(mean = USUAL_SPEED) =>
            draft.edit(...families.map((each) => set([...each.path, "speed"], speedsAround(mean))))
          }
        />
      )}
      <TimeField
        label="Gives the idle something to do every"
        path={[...path, "every"]}
        placeholder="1s"
      />
    </Section>
  );
}

function meanOf(spread: Spread): number {
  return typeof spread === "number"
    ? spread
    : rounded((spread.between[0] + spread.between[1]) / 2, 1);
}
