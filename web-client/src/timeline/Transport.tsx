import { type ReactNode, useState } from "react";
import type { Status } from "walkon-client";
import { hasRole } from "../connection/roles";
import { ActionButton } from "../controls/ActionButton";
import { Button } from "../controls/Button";
import { secondsIn } from "../reel/times";
import { ACTIONS } from "../studio/actions";
import { useTools } from "../studio/context";
import { useShownWorld, useSlice } from "../studio/hooks";
import { paceOf, SPEEDS, setSpeed } from "../studio/pace";
import { usePlayhead, useReel, useTimecode } from "../studio/playhead";

/** In the live world an author's controls act on it for everyone. All others move this page alone. */
export function Transport(): ReactNode {
  const studio = useTools();
  const { session } = studio;
  const { mode } = useReel();
  const { you, status, played } = useSlice(session, (state) => state);
  const { paused, speed } = paceOf(studio);
  const isLive = mode === "live";
  const isAuthor = hasRole(you, "author");
  const hasPace = isAuthor || !isLive;
  const liveHint = isAuthor ? (paused ? "Resume" : "Pause") : "Pause, for you alone";
  return (
    <section className="transport" aria-label="Transport">
      {played === null && <ActionButton action={ACTIONS.stepBack} icon="stepBack" />}
      {(hasPace || (played === null && !paused)) && (
        <ActionButton
          action={ACTIONS.pause}
          icon={paused ? "play" : "pause"}
          hint={isLive ? liveHint : paused ? "Play from here" : "Pause here"}
          className={paused ? "primary" : undefined}
        />
      )}
      {hasPace && <ActionButton action={ACTIONS.step} icon="step" />}
      {isAuthor && isLive && (
        <Button icon="reset" hint="Reset the world" onClick={() => session.send("reset")} />
      )}
      {hasPace ? <Speed speed={speed} /> : paused && <span className="paused">Paused</span>}
      {status && <Clock status={status} showsTicks={paused} />}
    </section>
  );
}

function Speed({ speed }: { speed: number }): ReactNode {
  const studio = useTools();
  // Another client may have set a speed that is not on the menu.
  const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
  return (
    <select
      aria-label="Speed"
      value={speed}
      onChange={(event) => setSpeed(studio, Number(event.target.value))}
    >
      {speeds.map((each) => (
        <option key={each} value={each}>
          {Number(each.toFixed(2))}×
        </option>
      ))}
    </select>
  );
}

/** The playhead's time, which can be typed over, and the time of day then. */
function Clock({ status, showsTicks }: { status: Status; showsTicks: boolean }): ReactNode {
  const { reel, session } = useTools();
  const world = useShownWorld();
  const { tick } = usePlayhead();
  const write = useTimecode();
  const [typed, setTyped] = useState<string | null>(null);
  const timeOfDay = new Date(world.clockAt(tick, status) * 1000).toISOString().slice(11, 16);
  const go = (text: string): void => {
    const seconds = secondsIn(text);
    if (seconds === undefined) {
      session.complain("Type a time, such as 1:05.5 or 65.");
    } else {
      reel.seek(seconds / world.tickSeconds);
    }
  };
  return (
    <div className="clock">
      <input
        aria-label="Go to a moment"
        title={`Tick ${tick}. Type a time to go there`}
        autoComplete="off"
        value={typed ?? write(tick, showsTicks ? 2 : 0)}
        onFocus={({ target }) => {
          setTyped(target.value);
          target.select();
        }}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={() => setTyped(null)}
        onKeyDown={({ key, currentTarget }) => {
          if (key === "Enter") {
            go(currentTarget.value);
          }
          if (key === "Enter" || key === "Escape") {
            currentTarget.blur();
          }
        }}
      />
      <time title="The time of day">{timeOfDay}</time>
    </div>
  );
}
