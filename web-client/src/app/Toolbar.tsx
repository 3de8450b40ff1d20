import type { ReactNode } from "react";
import { ActionButton } from "../controls/ActionButton";
import { ACTIONS } from "../studio/actions";
import { useRole, useStudio } from "../studio/context";
import { useSlice } from "../studio/hooks";

export function Toolbar(): ReactNode {
  const { world, camera, selected, showsZones, showsLevels, cutting } = useStudio();
  const hasShots = useSlice(cutting, ({ coverage }) => coverage.shots.length > 0);
  const isCut = useSlice(cutting, ({ through }) => through === null);
  const isAuthor = useRole("author");
  return (
    <nav className="panel bar toolbar" aria-label="View">
      {world?.scene.arcs.length !== 0 && (
        <ActionButton action={ACTIONS.story} icon="camera" pressed={camera === "story"}>
          Story
        </ActionButton>
      )}
      {hasShots && (
        <ActionButton action={ACTIONS.cut} pressed={camera === "lens" && isCut}>
          Cut
        </ActionButton>
      )}
      <ActionButton action={ACTIONS.orbit} pressed={camera === "orbit"}>
        Orbit
      </ActionButton>
      <ActionButton action={ACTIONS.top} pressed={camera === "top"}>
        Top
      </ActionButton>
      <ActionButton
        action={ACTIONS.follow}
        pressed={camera === "follow"}
        disabled={world?.actorNamed(selected) === undefined}
      >
        Follow
      </ActionButton>
      <ActionButton action={ACTIONS.home} icon="home" />
      <hr />
      <ActionButton action={ACTIONS.zones} pressed={showsZones}>
        Zones
      </ActionButton>
      <ActionButton action={ACTIONS.levels} pressed={showsLevels}>
        Levels
      </ActionButton>
      {!isAuthor && <ActionButton action={ACTIONS.help} icon="help" className="keyboard-only" />}
    </nav>
  );
}
