import type { ReactNode } from "react";
import type { World } from "../../connection/world";
import { Button } from "../../controls";
import { ActionButton } from "../../controls/ActionButton";
import { ACTIONS } from "../../studio/actions";
import { useRole, useStudio } from "../../studio/context";
import { useReel } from "../../studio/playhead";

/** In the inspector's place: a take keeps what was seen, and no minds. */
export function CastCard({ world, name }: { world: World; name: string }): ReactNode {
  const { view, reel, camera } = useStudio();
  const isHidden = useReel().take?.hidden.includes(name);
  const isAuthor = useRole("author");
  const object = world.objectNamed(name);
  const toggle = async (): Promise<void> => {
    if (await reel.viewing?.annotate("hide", { actor: name, hidden: !isHidden })) {
      view.select(null);
    }
  };
  return (
    object && (
      <aside className="panel inspector cast-card" aria-label="Inspector">
        <header>
          <div>
            <h2>{world.titleOf(name)}</h2>
            <small>{object.type}</small>
          </div>
          <Button icon="close" hint="Close" onClick={() => view.select(null)} />
        </header>
        {object.kind === "actor" && (
          <div className="orders">
            {isAuthor && (
              <Button icon={isHidden ? "eye" : "eyeShut"} onClick={toggle}>
                {isHidden ? "Show again" : "Hide in this take"}
              </Button>
            )}
            {!isHidden && (
              <ActionButton action={ACTIONS.follow} icon="camera" pressed={camera === "follow"}>
                Follow
              </ActionButton>
            )}
          </div>
        )}
      </aside>
    )
  );
}
