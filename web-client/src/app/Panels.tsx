import { type ReactNode, useEffect, useRef } from "react";
import { titleOf } from "walkon-client";
import { Share } from "../access/Share";
import { SignIn } from "../access/SignIn";
import type { SessionState } from "../connection/session";
import type { World } from "../connection/world";
import { HandBar } from "../hand/HandBar";
import { Inspector } from "../inspector/Inspector";
import { Legend } from "../overlays/Legend";
import { PlayPanel } from "../play/PlayPanel";
import { TryThis } from "../play/TryThis";
import type { Stage } from "../stage/stage";
import { BeatStrips } from "../stories/BeatStrip";
import { Plan } from "../stories/Plan";
import { Stories } from "../stories/Stories";
import { useLiveRole, useRole, useStudio, useTools } from "../studio/context";
import { useSlice } from "../studio/hooks";
import { Banner } from "../timeline/Banner";
import { CastCard } from "../timeline/takes/CastCard";
import { Help } from "./Help";
import { NoWebGL, Refusal, Toasts } from "./Notices";
import { Toolbar } from "./Toolbar";
import { WorldBar } from "./WorldBar";

export function isInWorld({ world, phase, you }: SessionState): boolean {
  return world !== null && phase !== "refused" && you !== null;
}

interface PanelsProps {
  stage: Stage | null;
  /** Whether an author's bar names the world. */
  hasBar: boolean;
  isEditing: boolean;
}

/** The panels that float over the stage. Most make way while an editor is open. */
export function Panels({ stage, hasBar, isEditing }: PanelsProps): ReactNode {
  const studio = useStudio();
  const { world, phase, selected, played, you } = studio;
  const isPlayer = useLiveRole("player");
  const isAuthor = useRole("author");
  const isTake = useSlice(studio.reel, ({ mode }) => mode === "take");
  const picture = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const observer = new ResizeObserver(([{ target }]) => {
      stage?.resize(target.getBoundingClientRect());
    });
    if (picture.current) {
      observer.observe(picture.current);
    }
    return () => observer.disconnect();
  }, [stage]);

  useViewOf(world, isPlayer && !isEditing);

  const isJoined = world !== null && you !== null && isInWorld(studio);
  return (
    <div
      className="panels"
      data-hidden={!studio.showsPanels && phase !== "locked"}
      data-tool={studio.aim ? "aim" : studio.tool}
    >
      <header className="top">
        {!hasBar && <WorldBar />}
        {isJoined && stage && <Toolbar />}
      </header>
      <div className="left">
        {isJoined && !isEditing && isAuthor && !studio.isAway && <Stories world={world} />}
        {isJoined && !isEditing && isPlayer && <TryThis world={world} />}
        {isJoined && played !== null && <PlayPanel key={played} world={world} actor={played} />}
      </div>
      <div className="picture" ref={picture}>
        <Toasts />
      </div>
      <div className="right">
        {isJoined && selected !== null && isTake && <CastCard world={world} name={selected} />}
        {isJoined && selected !== null && !isTake && !isEditing && (
          <Inspector key={selected} world={world} name={selected} />
        )}
        {isJoined && <Plan world={world} />}
        {isJoined && studio.showsLevels && <Legend levels={world.scene.levels} />}
      </div>
      <footer className="bottom">
        {isJoined && <Banner />}
        {isJoined && isPlayer && !isEditing && stage && <HandBar world={world} hand={stage.hand} />}
        {isJoined && !isEditing && <BeatStrips world={world} />}
      </footer>
      {phase === "refused" ? <Refusal /> : !stage && <NoWebGL />}
      {studio.showsHelp && <Help />}
      {isJoined && isAuthor && studio.showsShare && <Share world={world} you={you} />}
      {phase === "locked" && <SignIn />}
    </div>
  );
}

/** Fits the page's title, the selection, the camera, the tool and the inspector to a world. */
function useViewOf(world: World | null, mayPlay: boolean): void {
  const { view } = useTools();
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

  const hasPalette = mayPlay && world?.hasPalette;
  const hasMinds = world?.scene.interactive;
  useEffect(() => view.set({ tool: hasPalette ? "hand" : "select" }), [view, hasPalette]);
  useEffect(() => view.set({ page: hasMinds ? "Mind" : "Now" }), [view, hasMinds]);
}
