import type { ReactNode } from "react";
import { Checkbox, NumberField, Row, Select } from "../controls";
import { timecode } from "../reel/times";
import type { Kind, Settings } from "./kinds";
import { aspectOf, MAX_SKINNED_EXTRAS, sizeOf } from "./order";
import type { CameraChoice, Source } from "./sources";

export const USUAL_SETTINGS: Settings = {
  longSide: 1920,
  rate: 24,
  hasSubtitles: true,
  hasSlate: false,
  skinnedExtras: 100,
  hasStandIns: true,
};

const LONG_SIDES = [320, 640, 1280, 1920, 2048, 3840];
const RATES = [12, 24000 / 1001, 24, 25, 30000 / 1001, 30, 48, 50, 60].map((rate) => ({
  value: String(rate),
  label: String(Number(rate.toFixed(3))),
}));

interface SettingsFormProps {
  form: NonNullable<Kind["form"]>;
  source: Source;
  cameras: readonly CameraChoice[];
  camera: CameraChoice;
  setCamera(camera: CameraChoice): void;
  settings: Settings;
  setSettings(settings: Settings): void;
}

export function SettingsForm(props: SettingsFormProps): ReactNode {
  const { form, source, cameras, camera, setCamera, settings, setSettings } = props;
  const bind = <Key extends keyof Settings>(key: Key) => ({
    value: settings[key],
    onChange: (value?: Settings[Key]) => setSettings({ ...settings, [key]: value }),
  });
  const bindChoice = (key: "longSide" | "rate") => ({
    value: String(settings[key]),
    onChange: (value?: string) => setSettings({ ...settings, [key]: Number(value) }),
  });
  const sizes = LONG_SIDES.map((side) => {
    const { width, height } = sizeOf(aspectOf({ ...source, cuts: camera.cuts }), side);
    return { value: String(side), label: `${width} × ${height}` };
  });
  const rate = <Select label="Frames a second" options={RATES} {...bindChoice("rate")} />;
  return (
    <>
      <Extent source={source} />
      <Select
        label="Camera"
        options={cameras}
        value={camera.value}
        onChange={(value) => setCamera(cameras.find((each) => each.value === value) ?? camera)}
      />
      {form === "video" && (
        <>
          <Row>
            <Select label="Size" options={sizes} {...bindChoice("longSide")} />
            {rate}
          </Row>
          <Checkbox label="Dialogue as subtitles" {...bind("hasSubtitles")} />
          <Checkbox label="Shot, lens and timecode in the corners" {...bind("hasSlate")} />
        </>
      )}
      {form === "scene" && (
        <>
          {rate}
          <NumberField
            label="Extras with skeletons"
            hint="Those who are most seen in the shots. The cast always has them."
            {...{ min: 0, max: MAX_SKINNED_EXTRAS, step: 10, isWhole: true, required: true }}
            {...bind("skinnedExtras")}
          />
          <Checkbox
            label="Stand-ins for the other extras"
            hint="Rigid figures that follow the same paths."
            {...bind("hasStandIns")}
          />
        </>
      )}
    </>
  );
}

function Extent({ source: { title, span, scene } }: { source: Source }): ReactNode {
  const [from, to] = [span.from, span.to].map((tick) => (tick * scene.tick_ms) / 1000);
  return (
    <p className="extent">
      <strong>{title}</strong>
      <small>
        {timecode(from, 1)} to {timecode(to, 1)}. For another part, mark in and out on the timeline.
      </small>
    </p>
  );
}
