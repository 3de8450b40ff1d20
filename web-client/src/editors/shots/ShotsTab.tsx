import "./shots.css";
import { type ReactNode, useEffect, useMemo } from "react";
import {
  Button,
  Checkbox,
  Columns,
  Empty,
  Main,
  Scroll,
  Sidebar,
  Spacer,
  Toolbar,
} from "../../controls";
import type { WorldFile } from "../../editing/format";
import { pathOf } from "../../editing/json";
import { coverageOf } from "../../shots/entries";
import { useTools } from "../../studio/context";
import { useSelection, useSlice } from "../../studio/hooks";
import { CameraForm } from "./CameraForm";
import { addCamera, addShot } from "./crew";
import { CameraList, ShotList } from "./Lists";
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
        <Sidebar label="Shots and cameras" isWide>
          <ShotList {...{ world, shots }} chosen={shot} />
          <CameraList cameras={cameras} chosen={camera} />
        </Sidebar>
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
          label="See the take through these cameras, not its own"
          value={isRecut}
          onChange={(wanted) => cutting.set({ isRecut: wanted })}
        />
      </div>
    )
  );
}
