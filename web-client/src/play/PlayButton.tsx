import type { ReactNode } from "react";
import { Button } from "../controls/Button";
import { useStudio } from "../studio/context";

/** Takes an actor, lets go of them, or says who has them. */
export function PlayButton({ actor }: { actor: string }): ReactNode {
  const { player, played, possessed } = useStudio();
  const holder = possessed?.find((entry) => entry.actor === actor)?.player;
  if (actor === played) {
    return <Button onClick={() => player.release()}>Release</Button>;
  }
  return (
    <Button
      icon="play"
      className={holder === undefined ? "primary" : undefined}
      disabled={holder !== undefined}
      onClick={() => player.play(actor)}
    >
      {holder === undefined ? "Play as" : `Player ${holder}’s`}
    </Button>
  );
}
