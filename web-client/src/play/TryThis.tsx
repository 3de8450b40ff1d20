import "./play.css";
import { type ReactNode, useMemo, useState } from "react";
import { isLive } from "walkon-client";
import type { World } from "../connection/world";
import { Button } from "../controls/Button";
import { useStudio } from "../studio/context";

const MAX_PARTS = 100;
const SENTENCE_END = /(?<=[.!?])\s+(?=\p{Lu})/u;

/** Welcomes a visitor to a world that has no stories, or parts to play in them. It folds away during either. */
export function TryThis({ world }: { world: World }): ReactNode {
  const { arcs, played } = useStudio();
  const hasStories = world.scene.arcs.length > 0;
  if (hasStories && world.characters.length === 0) {
    return null;
  }
  const isInviting = !hasStories || Boolean(world.scene.interactive);
  const startsOpen = isInviting && played === null && !arcs.some(isLive);
  return <Card key={`${startsOpen} ${played}`} world={world} startsOpen={startsOpen} />;
}

function Card({ world, startsOpen }: { world: World; startsOpen: boolean }): ReactNode {
  const { player, possessed } = useStudio();
  const [isOpen, setOpen] = useState(startsOpen);
  const parts = useMemo(
    () => world.characters.slice(0, MAX_PARTS).map((id) => world.scene.objects[id].name),
    [world],
  );
  const about = world.scene.about?.trim();
  if (!about) {
    return null;
  }
  if (!isOpen) {
    return (
      <Button icon="list" className="panel folded" onClick={() => setOpen(true)}>
        Try this
      </Button>
    );
  }
  const [lead, ...tips] = about.split(about.includes("\n") ? /\n+/ : SENTENCE_END);
  return (
    <section className="panel try-this" aria-label="Try this">
      <header>
        <h3>Try this</h3>
        <Button icon="close" hint="Fold the card away" onClick={() => setOpen(false)} />
      </header>
      <p>{lead}</p>
      <ul>
        {[...new Set(tips)].map((tip) => (
          <li key={tip}>{tip}</li>
        ))}
      </ul>
      {parts.length > 0 && (
        <select aria-label="Play as" value="" onChange={(event) => player.play(event.target.value)}>
          <option value="" hidden>
            Play as…
          </option>
          {parts.map((name) => (
            <option
              key={name}
              value={name}
              disabled={possessed?.some(({ actor }) => actor === name)}
            >
              {world.titleOf(name)}
            </option>
          ))}
        </select>
      )}
    </section>
  );
}
