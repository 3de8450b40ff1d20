import type { ReactNode } from "react";
import { titleOf } from "walkon-client";
import { Account } from "../access/Account";
import type { SessionState } from "../connection/session";
import { ActionButton } from "../controls/ActionButton";
import { addressOf } from "../reel/links";
import { ACTIONS } from "../studio/actions";
import { useRole, useStudio } from "../studio/context";
import { useSlice } from "../studio/hooks";

export function WorldBar(): ReactNode {
  return (
    <div className="panel bar world-bar">
      <WorldName />
      <WorldStatus />
    </div>
  );
}

export function WorldName(): ReactNode {
  const { world, worlds } = useStudio();
  return (
    <>
      <a href="?worlds" className="logo" title="All worlds">
        <img src="icon.svg" alt="All worlds" width={28} height={28} />
      </a>
      {world && worlds.length > 1 ? (
        <select
          aria-label="World"
          value={world.scene.name}
          onChange={(event) => location.assign(addressOf(event.target.value))}
        >
          {worlds.map((entry) => (
            <option key={entry.name} value={entry.name}>
              {titleOf(entry.name === world.scene.name ? world.scene : entry)}
            </option>
          ))}
        </select>
      ) : (
        <h1>{world ? titleOf(world.scene) : "Walkon"}</h1>
      )}
    </>
  );
}

export function WorldStatus(): ReactNode {
  const { world, phase, status, isAway } = useStudio();
  return (
    <>
      {world && <span className="headcount">{headcount(world.headcount)}</span>}
      <output className={`connection ${phase}`} aria-label="Connection">
        {isAway && phase === "live" ? "Connected" : describe(phase, status?.viewers ?? 1)}
      </output>
      <Account />
    </>
  );
}

function headcount(actors: number): string {
  return actors === 1 ? "1 person" : `${actors.toLocaleString("en")} people`;
}

function describe(phase: SessionState["phase"], viewers: number): string {
  return {
    connecting: "Connecting…",
    reconnecting: "Reconnecting…",
    refused: "Not joined",
    locked: "Not signed in",
    live: viewers > 1 ? `Live · ${viewers} watching` : "Live",
  }[phase];
}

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
