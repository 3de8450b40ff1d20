import { type ReactNode, useEffect } from "react";
import { isLive, titleOf } from "walkon-client";
import { Progress } from "../controls";
import { ActionButton } from "../controls/ActionButton";
import { Button } from "../controls/Button";
import { Reason } from "../controls/Reason";
import { addressOf } from "../reel/links";
import { ACTIONS, leaveEyes } from "../studio/actions";
import { useRole, useStudio } from "../studio/context";
import { Remark } from "../timeline/takes/Comments";
import { FileTrouble, Offline } from "../together/Troubles";

const NOTICE_MS = 3500;
const READING_MS_PER_LETTER = 50;

/** Short messages at the top of the picture. */
export function Toasts(): ReactNode {
  const studio = useStudio();
  const { session, view, world, complaint, aim, camera, eyesOf, played, arcs, phase, status } =
    studio;
  const isAuthor = useRole("author");
  useEffect(() => {
    const lasts = NOTICE_MS + READING_MS_PER_LETTER * (complaint?.text.length ?? 0);
    const timer = complaint && setTimeout(() => session.set({ complaint: null }), lasts);
    return () => clearTimeout(timer ?? undefined);
  }, [session, complaint]);
  return (
    <div className="toasts" aria-live="polite">
      {phase === "reconnecting" && <Offline />}
      {complaint && (
        <p className={complaint.isNews ? "panel" : "panel trouble"}>
          <Reason text={complaint.text} />
        </p>
      )}
      <Remark />
      {isAuthor && studio.file && <FileTrouble file={studio.file} />}
      {world === null && phase === "connecting" && (
        <p className="panel">
          <Progress label="Building the world…" />
        </p>
      )}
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
      {played === null && camera !== "story" && camera !== "lens" && arcs.some(isLive) && (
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
