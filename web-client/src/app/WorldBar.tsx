import type { ReactNode } from "react";
import { titleOf } from "walkon-client";
import { Account } from "../access/Account";
import type { SessionState } from "../connection/session";
import { addressOf } from "../reel/links";
import { useStudio } from "../studio/context";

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
