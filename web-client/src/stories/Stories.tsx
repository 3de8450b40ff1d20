import "./stories.css";
import { type ReactNode, useState } from "react";
import { isLive, titleOf } from "walkon-client";
import type { World } from "../connection/world";
import { Button, Icon } from "../controls/Button";
import { useStudio } from "../studio/context";

/** The world's stories. They fold away while one plays, or an actor is played. */
export function Stories({ world }: { world: World }): ReactNode {
  const { arcs, played } = useStudio();
  const isPlaying = played !== null || arcs.some(isLive);
  if (world.scene.arcs.length === 0) {
    return null;
  }
  return <StoryList key={String(isPlaying)} world={world} startsOpen={!isPlaying} />;
}

function StoryList({ world, startsOpen }: { world: World; startsOpen: boolean }): ReactNode {
  const { session, view, status, played } = useStudio();
  const [isOpen, setOpen] = useState(startsOpen);
  const play = (arc: string, reset: boolean): void => {
    session.send("play_arc", reset ? { arc, reset } : { arc });
    if (status?.paused) {
      session.send("resume");
    }
    played === null ? view.watchStory() : view.set({ camera: "play" });
  };
  if (!isOpen) {
    return (
      <Button icon="list" className="panel folded" onClick={() => setOpen(true)}>
        Stories
      </Button>
    );
  }
  return (
    <section className="panel stories" aria-label="Stories">
      <header>
        <h3>Play a story</h3>
        <Button icon="close" hint="Fold the stories away" onClick={() => setOpen(false)} />
      </header>
      {world.scene.arcs.map((arc) => (
        <article key={arc.name}>
          <Button className="card" onClick={() => play(arc.name, status?.played ?? false)}>
            <Icon name="play" />
            <strong>{titleOf(arc)}</strong>
            <span>{arc.about}</span>
          </Button>
          {status?.played && (
            <Button className="link" onClick={() => play(arc.name, false)}>
              Play without resetting
            </Button>
          )}
        </article>
      ))}
    </section>
  );
}
