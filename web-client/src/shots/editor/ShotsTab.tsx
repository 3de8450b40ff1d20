import "./shots.css";
import { type ReactNode, useEffect, useMemo } from "react";
import { titleOf } from "../../connection/protocol";
import {
  Button,
  Checkbox,
  Columns,
  Empty,
  Main,
  Scroll,
  SearchList,
  Sidebar,
  Spacer,
  Toolbar,
  useEntryActions,
} from "../../controls";
import type { WorldFile } from "../../editing/format";
import { useSelection, useSlice } from "../../editing/hooks";
import { pathOf } from "../../editing/json";
import { useTools } from "../../studio/context";
import type { Camera, ListedShot } from "../cameras";
import { cueInWords } from "../cues";
import type { Cut } from "../cuts";
import { coverageOf } from "../entries";
import { CameraForm } from "./CameraForm";
import { addCamera, addShot } from "./crew";
import { ProposeButton } from "./Proposing";
import { Review } from "./Review";
import { ShotForm } from "./ShotForm";

export function ShotsTab(): ReactNode {
  const { cutting } = useTools();
  const proposal = useSlice(cutting, (state) => state.proposal);
  // Elsewhere, a drag in the view must not move a camera.
  useEffect(() => () => cutting.set({ adjusting: null }), [cutting]);
  return proposal ? <Review proposal={proposal} /> : <Workbench />;
}

function Workbench(): ReactNode {
  const studio = useTools();
  const world = useSlice(studio.draft, ({ document }) => document as WorldFile);
  const hasView = useSlice(studio.view, ({ vantage }) => vantage !== null);
  const { cameras, shots } = useMemo(() => coverageOf(world), [world]);
  const [section, name] = pathOf(useSelection().at(-1) ?? "");
  const shot = shots.find((each) => section === "shots" && each.name === name);
  const camera = cameras.find(
    (each) => each.name === (section === "cameras" ? name : shot?.camera),
  );
  return (
    <>
      <Toolbar label="Shots">
        <Button
          icon="camera"
          hint="Make a camera that sees what the view does"
          disabled={!hasView}
          onClick={() => addCamera(studio)}
        >
          Camera from view
        </Button>
        <Button
          icon="plus"
          hint="Cut to what the view shows, at the playhead"
          onClick={() => addShot(studio)}
        >
          New shot
        </Button>
        <Spacer />
        <ProposeButton className="outlined" />
      </Toolbar>
      <RecutSwitch />
      <Columns>
        <ShotList {...{ world, shots }} chosen={shot} />
        <CameraList cameras={cameras} chosen={camera} />
        <Main>
          {shot || camera ? (
            <Scroll>
              {shot && <ShotForm key={`shot ${shot.name}`} shot={shot} />}
              {camera && <CameraForm key={camera.name} camera={camera} />}
            </Scroll>
          ) : (
            <Empty
              icon="camera"
              title={cameras.length > 0 ? "Choose a shot or a camera" : "Where is the camera?"}
              text={
                cameras.length > 0
                  ? "Click one in the lists, or a camera in the 3D view."
                  : "Move the 3D view to a picture that you like, and press Camera from view. Or press Propose shots, to have a whole arc covered."
              }
            />
          )}
        </Main>
      </Columns>
    </>
  );
}

function RecutSwitch(): ReactNode {
  const { cutting, reel, session } = useTools();
  const isTake = useSlice(reel, ({ mode }) => mode === "take");
  const hasOwn = useSlice(session, ({ world }) => Boolean(world?.scene.shots?.length));
  const isRecut = useSlice(cutting, (state) => state.isRecut);
  return (
    isTake &&
    hasOwn && (
      <div className="shots-note">
        <Checkbox
          label="See the take through these cameras, not those that it was saved with"
          value={isRecut}
          onChange={(wanted) => cutting.set({ isRecut: wanted })}
        />
      </div>
    )
  );
}

function ShotList({
  world,
  shots,
  chosen,
}: {
  world: WorldFile;
  shots: readonly ListedShot[];
  chosen?: ListedShot;
}): ReactNode {
  const { bench, cutting, reel } = useTools();
  const actions = useEntryActions();
  const beatOf = ({ arc, beat, step }: ListedShot): number =>
    beat ?? world.arcs?.[arc ?? ""]?.steps?.[step ?? ""]?.beat ?? 0;
  const cuts = useSlice(cutting, (state) => state.cuts);
  const cutOf = (name: string): Cut | undefined => cuts.find(({ shot }) => shot.name === name);
  // Only a run can say when a step starts. Until there is one, names settle that.
  const isTimed = (a: ListedShot, b: ListedShot): boolean => a.step === b.step;
  const ordered = shots.toSorted(
    (a, b) =>
      (a.arc ?? "").localeCompare(b.arc ?? "") ||
      beatOf(a) - beatOf(b) ||
      (isTimed(a, b)
        ? a.time - b.time
        : (cutOf(a.name)?.from ?? Number.NaN) - (cutOf(b.name)?.from ?? Number.NaN)) ||
      0,
  );
  const choose = (name: string): void => {
    const { camera = null } = shots.find((shot) => shot.name === name) ?? {};
    const cut = reel.get().mode === "live" ? undefined : cutOf(name);
    bench.select(...(camera === null ? [] : [["cameras", camera]]), ["shots", name]);
    cutting.set({ isRecut: true });
    if (cut) {
      reel.seek(cut.from);
    }
    if (camera !== null) {
      cutting.lookThrough(cut ? null : camera);
    }
  };
  return (
    <Sidebar label="Shot list" isWide>
      <SearchList
        label="Shots"
        items={ordered.map((shot) => ({
          value: shot.name,
          label: titleOf(shot),
          hint: cueInWords(shot),
          group: shot.arc === null ? "By time" : (world.arcs?.[shot.arc]?.title ?? shot.arc),
          path: ["shots", shot.name],
        }))}
        chosen={chosen?.name}
        onChoose={choose}
        empty="No shots yet. A shot cuts to a camera, on a beat or at a time."
        menuFor={({ value }) => actions.menuFor(["shots", value])}
      />
      {actions.dialog}
    </Sidebar>
  );
}

function CameraList({
  cameras,
  chosen,
}: {
  cameras: readonly Camera[];
  chosen?: Camera;
}): ReactNode {
  const { bench, cutting, view } = useTools();
  const actions = useEntryActions();
  const choose = (name: string): void => {
    bench.select(["cameras", name]);
    cutting.set({ isRecut: true });
    if (view.get().camera === "lens") {
      cutting.lookThrough(name);
    }
  };
  return (
    <Sidebar label="Camera list">
      <SearchList
        label="Cameras"
        items={cameras.map((camera) => ({
          value: camera.name,
          label: titleOf(camera),
          hint: `${camera.from.lens} mm`,
          group: "Cameras",
          path: ["cameras", camera.name],
        }))}
        chosen={chosen?.name}
        onChoose={choose}
        empty="No cameras yet."
        menuFor={({ value }) => actions.menuFor(["cameras", value])}
      />
      {actions.dialog}
    </Sidebar>
  );
}
