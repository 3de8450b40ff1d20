import "./theme.css";
import "./studio.css";
import { type ReactNode, useEffect, useRef } from "react";
import { Share } from "../access/Share";
import { SignIn } from "../access/SignIn";
import { titleOf } from "../connection/protocol";
import { HandBar } from "../hand/HandBar";
import { Inspector } from "../inspector/Inspector";
import { Legend } from "../overlays/Legend";
import { PlayPanel } from "../play/PlayPanel";
import { TryThis } from "../play/TryThis";
import type { Stage } from "../stage/stage";
import { BeatStrips } from "../stories/BeatStrip";
import { Plan } from "../stories/Plan";
import { Stories } from "../stories/Stories";
import { Transport } from "../transport/Transport";
import { handleKey } from "./actions";
import { useRole, useStudio } from "./context";
import { addressOf, Toolbar, WorldBar } from "./Header";
import { Help, NoWebGL, Refusal, Toasts } from "./Notices";

/** The panels that float over the stage. */
export function App({ stage }: { stage: Stage | null }): ReactNode {
  const studio = useStudio();
  const { session, view, player, world, status, phase, selected, played, you } = studio;
  const isPlayer = useRole("player");
  const isAuthor = useRole("author");
  const picture = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const listener = (event: KeyboardEvent): void => handleKey({ session, view, player }, event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, [session, view, player]);

  useEffect(() => {
    const observer = new ResizeObserver(([{ target }]) => {
      stage?.resize(target.getBoundingClientRect());
    });
    if (picture.current) {
      observer.observe(picture.current);
    }
    return () => observer.disconnect();
  }, [stage]);

  useEffect(() => {
    if (!world) {
      return;
    }
    document.title = `${titleOf(world.scene)} · Walkon`;
    if (world.idOf(view.get().selected) === undefined) {
      view.select(null);
    }
    if (world.scene.arcs.length === 0 && view.get().camera === "story") {
      view.set({ camera: "orbit" });
    }
  }, [world, view]);

  const name = world?.scene.name;
  useEffect(() => {
    if (name !== undefined) {
      history.replaceState(null, "", addressOf(name));
    }
  }, [name]);

  const hasPalette = isPlayer && world?.hasPalette;
  const hasMinds = world?.scene.interactive;
  useEffect(() => {
    view.set({ tool: hasPalette ? "hand" : "select", page: hasMinds ? "Mind" : "Now" });
  }, [view, hasPalette, hasMinds]);

  const isJoined = world !== null && status !== null && phase !== "refused" && you !== null;
  return (
    <div
      className="panels"
      data-hidden={!studio.showsPanels && phase !== "locked"}
      data-tool={studio.aim ? "aim" : studio.tool}
    >
      <header className="top">
        <WorldBar />
        {isJoined && stage && <Toolbar />}
      </header>
      <div className="left">
        {isJoined && isAuthor && <Stories world={world} />}
        {isJoined && isPlayer && <TryThis world={world} />}
        {isJoined && played !== null && <PlayPanel key={played} world={world} actor={played} />}
      </div>
      <div className="picture" ref={picture}>
        <Toasts />
      </div>
      <div className="right">
        {isJoined && selected !== null && (
          <Inspector key={selected} world={world} name={selected} />
        )}
        {isJoined && <Plan world={world} />}
        {isJoined && studio.showsLevels && <Legend levels={world.scene.levels} />}
      </div>
      <footer className="bottom">
        {isJoined && <Transport world={world} status={status} />}
        {isJoined && isPlayer && stage && <HandBar world={world} hand={stage.hand} />}
        {isJoined && <BeatStrips world={world} />}
      </footer>
      {phase === "refused" ? <Refusal /> : !stage && <NoWebGL />}
      {studio.showsHelp && <Help />}
      {isJoined && isAuthor && studio.showsShare && <Share world={world} you={you} />}
      {phase === "locked" && <SignIn />}
    </div>
  );
}
