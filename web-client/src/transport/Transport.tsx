import { type ReactNode, useEffect, useState } from "react";
import type { Status } from "../connection/protocol";
import type { World } from "../connection/world";
import { ActionButton } from "../studio/ActionButton";
import { ACTIONS, SPEEDS } from "../studio/actions";
import { Button } from "../studio/Button";
import { useRole, useStudio } from "../studio/context";

const CLOCK_REFRESH_MS = 200;

interface Props {
  world: World;
  status: Status;
}

export function Transport({ world, status }: Props): ReactNode {
  const isAuthor = useRole("author");
  return (
    <section className="panel bar transport" aria-label="Transport">
      {isAuthor ? (
        <Controls status={status} />
      ) : (
        status.paused && <span className="paused">Paused</span>
      )}
      <Clock world={world} status={status} />
    </section>
  );
}

function Controls({ status }: { status: Status }): ReactNode {
  const { session } = useStudio();
  // Another client may have set a speed that is not on the menu.
  const speeds = [...new Set([...SPEEDS, status.speed])].sort((a, b) => a - b);
  return (
    <>
      <ActionButton
        action={ACTIONS.pause}
        icon={status.paused ? "play" : "pause"}
        hint={status.paused ? "Resume" : "Pause"}
        className={status.paused ? "primary" : undefined}
      />
      <ActionButton action={ACTIONS.step} icon="step" />
      <Button icon="reset" hint="Reset the world" onClick={() => session.send("reset")} />
      <select
        aria-label="Speed"
        value={status.speed}
        onChange={(event) => session.send("speed", { speed: Number(event.target.value) })}
      >
        {speeds.map((speed) => (
          <option key={speed} value={speed}>
            {Number(speed.toFixed(2))}×
          </option>
        ))}
      </select>
    </>
  );
}

function Clock({ world, status }: Props): ReactNode {
  const [tick, setTick] = useState(status.tick);
  useEffect(() => {
    const timer = setInterval(() => setTick(world.playback.newestTick ?? 0), CLOCK_REFRESH_MS);
    return () => clearInterval(timer);
  }, [world]);
  const timeOfDay = new Date(world.clockAt(tick, status) * 1000).toISOString().slice(11, 16);
  return (
    <div className="clock" title="The time of day, and the seconds simulated">
      <time>{timeOfDay}</time>
      <small>{(tick * world.tickSeconds).toFixed(status.paused ? 2 : 0)} s</small>
    </div>
  );
}
