import type { ReactNode } from "react";
import { type Camera, type ListedShot, titleOf } from "walkon-client";
import { groupBy } from "../../common/lists";
import { SearchList, useEntryActions } from "../../controls";
import { cueInWords } from "../../editing/cues";
import type { WorldFile } from "../../editing/format";
import type { Cut } from "../../shots/cuts";
import { useTools } from "../../studio/context";
import { useSlice } from "../../studio/hooks";

export function ShotList({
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
  const cuts = useSlice(cutting, (state) => state.cuts);
  const cutOf = (name: string): Cut | undefined => cuts.find(({ shot }) => shot.name === name);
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
    <>
      <SearchList
        label="Shots"
        items={inOrder(shots, world, cutOf).map((shot) => ({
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
    </>
  );
}

export function CameraList({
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
    <>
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
    </>
  );
}

/** By arc and beat. Only a run can say when a step starts, so until there is one, names decide. */
function inOrder(
  shots: readonly ListedShot[],
  { arcs }: WorldFile,
  cutOf: (name: string) => Cut | undefined,
): ListedShot[] {
  const beatOf = ({ arc, beat, step }: ListedShot): number =>
    beat ?? arcs?.[arc ?? ""]?.steps?.[step ?? ""]?.beat ?? 0;
  const sorted = shots.toSorted(
    (a, b) => (a.arc ?? "").localeCompare(b.arc ?? "") || beatOf(a) - beatOf(b),
  );
  return [...groupBy(sorted, (shot) => `${beatOf(shot)} ${shot.arc}`).values()].flatMap((beat) =>
    beat.every(({ name }) => cutOf(name))
      ? beat.sort((a, b) => (cutOf(a.name)?.from ?? 0) - (cutOf(b.name)?.from ?? 0))
      : [...groupBy(beat, ({ step }) => step).values()].flatMap((cued) =>
          cued.sort((a, b) => a.time - b.time),
        ),
  );
}
