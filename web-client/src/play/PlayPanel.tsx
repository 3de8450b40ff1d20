import "./play.css";
import type { ReactNode } from "react";
import type { World } from "../connection/world";
import { ActionButton } from "../controls/ActionButton";
import { Button } from "../controls/Button";
import { ACTIONS } from "../studio/actions";
import { useStudio } from "../studio/context";
import { OfferMenu } from "./OfferMenu";

export function PlayPanel({ world, actor }: { world: World; actor: string }): ReactNode {
  const { view, camera, eyesOf } = useStudio();
  const isInside = camera === "eyes" && eyesOf === actor;
  return (
    <section className="panel playing" aria-label="Playing">
      <header>
        <h2>
          <small>You are</small>
          <Button className="link" hint="Inspect" onClick={() => view.select(actor)}>
            {world.titleOf(actor)}
          </Button>
        </h2>
        <Button
          icon="eye"
          hint="See through their eyes"
          pressed={isInside}
          onClick={() => view.set({ camera: isInside ? "play" : "eyes", eyesOf: actor })}
        />
        <ActionButton action={ACTIONS.release}>Release</ActionButton>
      </header>
      <OfferMenu world={world} actor={actor} />
      <small className="keys">
        Click the ground or use <kbd>W A S D</kbd> to walk. <kbd>Shift</kbd> runs, and{" "}
        <kbd>Q E</kbd> turn the camera.
      </small>
    </section>
  );
}
