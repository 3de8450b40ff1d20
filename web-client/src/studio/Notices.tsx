import { type ReactNode, useEffect } from "react";
import { isLive, type LinkedFile, titleOf } from "../connection/protocol";
import { ActionButton } from "./ActionButton";
import { ACTIONS, actionsOf, leaveEyes } from "./actions";
import { Button } from "./Button";
import { useRole, useStudio } from "./context";
import { addressOf } from "./Header";
import { Reason } from "./Reason";

const COMPLAINT_MS = 6000;

const GESTURES = [
  ["Drag", "Turn the camera"],
  ["Right-drag", "Move it"],
  ["Scroll", "Zoom"],
  ["Double-click", "Fly down to a place"],
  ["Click", "Inspect anyone or anything"],
];

const GESTURES_OF_PLAY = [
  ["W A S D", "Walk your actor; with Shift, run"],
  ["Q, E", "Turn the camera round them"],
  ["1 to 9, 0", "While playing, pick from the menu"],
];

function FileTrouble({ file: { name, faults, conflicts } }: { file: LinkedFile }): ReactNode {
  const { session } = useStudio();
  const [fault] = faults;
  const [conflict] = conflicts;
  return (
    <>
      {fault && (
        <p className="panel trouble">
          {name} is out of step{fault.line && ` at line ${fault.line}`}:{" "}
          <Reason text={fault.message} />
        </p>
      )}
      {conflict && (
        <p className="panel trouble">
          {name} and an author both changed {conflict.pointer}. The file’s version is kept in{" "}
          {conflict.copy}.{" "}
          <Button icon="close" onClick={() => session.send("resolve", { path: conflict.pointer })}>
            Dismiss
          </Button>
        </p>
      )}
    </>
  );
}

/** Short messages at the top of the picture. */
export function Toasts(): ReactNode {
  const studio = useStudio();
  const { session, view, world, complaint, aim, camera, eyesOf, played, arcs, phase, status } =
    studio;
  const isAuthor = useRole("author");
  useEffect(() => {
    const timer = complaint && setTimeout(() => session.set({ complaint: null }), COMPLAINT_MS);
    return () => clearTimeout(timer ?? undefined);
  }, [session, complaint]);
  return (
    <div className="toasts" aria-live="polite">
      {phase === "reconnecting" && (
        <p className="panel trouble">The daemon is not answering. Trying again…</p>
      )}
      {complaint && (
        <p className="panel trouble">
          <Reason text={complaint.text} />
        </p>
      )}
      {isAuthor && studio.file && <FileTrouble file={studio.file} />}
      {aim && (
        <p className="panel prompt">
          {aim.prompt}{" "}
          <Button
            hint="Cancel"
            shortcut="Escape"
            icon="close"
            onClick={() => view.set({ aim: null })}
          />
        </p>
      )}
      {played !== null && status?.paused && <p className="panel">The world is paused.</p>}
      {camera === "eyes" && eyesOf !== null && eyesOf !== played && (
        <Button icon="close" className="primary" onClick={() => leaveEyes(studio)}>
          Stop seeing as {world?.titleOf(eyesOf)}
        </Button>
      )}
      {played !== null && camera !== "play" && camera !== "eyes" && (
        <Button icon="camera" className="primary" onClick={() => view.set({ camera: "play" })}>
          Back to {world?.titleOf(played)}
        </Button>
      )}
      {played === null && camera !== "story" && arcs.some(isLive) && (
        <ActionButton action={ACTIONS.story} icon="camera" className="primary">
          Back to the story
        </ActionButton>
      )}
    </div>
  );
}

export function Refusal(): ReactNode {
  const { refusal, worlds } = useStudio();
  return (
    <section className="panel dialog" role="alert">
      <h2>{refusal}</h2>
      {worlds.length > 0 && <p>Open one of its worlds:</p>}
      {worlds.map((world) => (
        <a key={world.name} href={addressOf(world.name)}>
          {titleOf(world)}
        </a>
      ))}
    </section>
  );
}

export function NoWebGL(): ReactNode {
  return (
    <section className="panel dialog" role="alert">
      <h2>This browser cannot draw the world</h2>
      <p>Walkon needs WebGL 2. Turn on graphics acceleration, or try another browser.</p>
    </section>
  );
}

export function Help(): ReactNode {
  const ofPlay = useRole("player") ? GESTURES_OF_PLAY : [];
  const keys = actionsOf(useStudio()).map(({ key, hint }) => [key, hint]);
  return (
    <section className="panel dialog help" aria-label="Controls">
      <header>
        <h2>Controls</h2>
        <ActionButton action={ACTIONS.cancel} icon="close" hint="Close" />
      </header>
      <ul>
        {[...GESTURES, ...ofPlay, ...keys].map(([input, effect]) => (
          <li key={input}>
            <kbd>{input}</kbd>
            {effect}
          </li>
        ))}
      </ul>
    </section>
  );
}
