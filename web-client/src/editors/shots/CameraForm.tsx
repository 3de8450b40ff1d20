import { type ReactNode, useMemo } from "react";
import { type Camera, titleOf } from "walkon-client";
import {
  Button,
  Checkbox,
  Combobox,
  NumberField,
  Row,
  Section,
  Select,
  TextField,
  TimeField,
  Warnings,
} from "../../controls";
import { set } from "../../editing/changes";
import { ASPECTS, aspectInWords, DEFAULTS, LENS_MM } from "../../shots/entries";
import { pathOfEnd } from "../../stage/reframing";
import { useTools } from "../../studio/context";
import type { End } from "../../studio/cutting";
import { useSlice, useWorld } from "../../studio/hooks";
import { follow, frameFromView } from "./crew";

const SENSORS = [
  { value: "36", label: "Full frame" },
  { value: "24.89", label: "Super 35" },
  { value: "12.52", label: "Super 16" },
  { value: "54.12", label: "65 mm" },
];

export function CameraForm({ camera }: { camera: Camera }): ReactNode {
  const { draft, cutting, view } = useTools();
  const { name, to } = camera;
  const path = ["cameras", name];
  const isLens = useSlice(view, (state) => state.camera === "lens");
  const isThrough = useSlice(cutting, ({ through }) => through === name) && isLens;
  const look = (): void => (isThrough ? view.set({ camera: "orbit" }) : cutting.lookThrough(name));
  const move = (moves?: boolean): unknown => {
    const outcome = draft.edit(
      set([...path, "to"], moves ? {} : undefined),
      set([...path, "over"], undefined),
    );
    cutting.lookThrough(name, moves ? "to" : null);
    return outcome;
  };
  return (
    <>
      <Section
        title="Camera"
        tools={
          <Button icon="eye" pressed={isThrough} onClick={look}>
            Look through
          </Button>
        }
      >
        <Warnings path={path} />
        <Row>
          <Select
            label="Sensor"
            options={SENSORS}
            value={String(camera.sensor)}
            onChange={(width) => draft.edit(set([...path, "sensor"], Number(width)))}
          />
          <Combobox
            label="Aspect"
            path={[...path, "aspect"]}
            options={ASPECTS}
            value={aspectInWords(camera.aspect)}
            allowsOther
          />
        </Row>
        <FramingFields camera={camera} end="from" />
      </Section>
      <Following camera={camera} />
      <Section title="Move">
        <Checkbox label="Moves to a second framing" value={to !== null} onChange={move} />
        {to && (
          <>
            <FramingFields camera={camera} end="to" />
            <TimeField
              label="Takes, from the cut"
              path={[...path, "over"]}
              placeholder={`${DEFAULTS.over}s`}
            />
          </>
        )}
      </Section>
      <Section title="Notes" startsOpen={false}>
        <TextField label="Camera title" path={[...path, "title"]} placeholder={name} />
        <TextField label="About" path={[...path, "about"]} isMultiline />
      </Section>
    </>
  );
}

function FramingFields({ camera, end }: { camera: Camera; end: End }): ReactNode {
  const studio = useTools();
  const { cutting, draft, view } = studio;
  const { name } = camera;
  const { at, lens } = camera[end] ?? camera.from;
  const path = pathOfEnd(name, end);
  const isAdjusting = useSlice(
    cutting,
    ({ through, adjusting }) => through === name && adjusting === end,
  );
  const hasView = useSlice(view, ({ vantage }) => vantage !== null);
  return (
    <fieldset className="framing" aria-label={end === "from" ? "Framing" : "Second framing"}>
      <Row>
        <NumberField
          {...LENS_MM}
          label="Lens"
          unit="mm"
          path={[...path, "lens"]}
          placeholder={String(lens)}
        />
        <NumberField
          label="Height"
          unit="m"
          step={0.1}
          required
          value={at[2]}
          onChange={(z = 0) => draft.edit(set([...path, "at"], [at[0], at[1], z]))}
        />
      </Row>
      <Row>
        <Button
          icon="hand"
          className="outlined"
          hint="Look through it, and move it as you move the view"
          disabled={!hasView}
          pressed={isAdjusting}
          onClick={() => cutting.lookThrough(name, isAdjusting ? null : end)}
        >
          Adjust
        </Button>
        <Button
          icon="target"
          className="outlined"
          hint="Stand where the view is, and look where it looks"
          disabled={!hasView || isAdjusting}
          onClick={() => frameFromView(studio, camera, end)}
        >
          Set from view
        </Button>
      </Row>
    </fieldset>
  );
}

function Following({ camera }: { camera: Camera }): ReactNode {
  const studio = useTools();
  const world = useWorld();
  const { follows, pans } = camera;
  const add = (name?: string | null): unknown =>
    name && follow(studio, camera, [...new Set([...follows, name])], pans);
  const options = useMemo(
    () =>
      world.scene.objects
        .filter(({ kind }) => kind !== "crowd")
        .map((object) => ({ value: object.name, label: titleOf(object) })),
    [world],
  );
  return (
    <Section
      title="Follows"
      hint={follows.length > 0 ? undefined : "Nobody, so it stays where it is put."}
    >
      {follows.length > 0 && (
        <ul className="followed" aria-label="Followed">
          {follows.map((name) => (
            <li key={name} className="chip">
              {world.titleOf(name)}
              <Button
                icon="close"
                hint={`Stop following ${world.titleOf(name)}`}
                onClick={() =>
                  follow(
                    studio,
                    camera,
                    follows.filter((other) => other !== name),
                    pans,
                  )
                }
              />
            </li>
          ))}
        </ul>
      )}
      <Row>
        <Combobox
          label="Follow"
          hidesLabel
          placeholder="Add by name"
          options={options}
          value={undefined}
          onChange={add}
        />
        <Button
          icon="pointer"
          className="outlined"
          onClick={() => studio.bench.pickObject("Click whom the camera follows").then(add)}
        >
          Pick in the view
        </Button>
      </Row>
      {follows.length > 0 && (
        <Checkbox
          label="Stands still, and pans"
          value={pans}
          onChange={(wanted = false) => follow(studio, camera, follows, wanted)}
        />
      )}
    </Section>
  );
}
