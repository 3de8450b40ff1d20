import type { ReactNode } from "react";
import type { World } from "../../connection/world";
import { Button, Empty } from "../../controls";
import { ActionButton } from "../../controls/ActionButton";
import { ACTIONS } from "../../studio/actions";
import { useRole, useStudio, useTools } from "../../studio/context";
import { useShownWorld } from "../../studio/hooks";
import { useReel } from "../../studio/playhead";
import { Drawer } from "../Drawer";

/** Those whom the open take leaves out. */
export function Hidden({ names }: { names: readonly string[] }): ReactNode {
  const { reel } = useTools();
  const world = useShownWorld();
  return (
    <Drawer label="Hidden" icon="eyeShut" count={names.length}>
      {() =>
        names.length === 0 ? (
          <Empty
            icon="eyeShut"
            title="Nobody is hidden"
            text="Click an extra who blocks the lens, and choose Hide in this take."
          />
        ) : (
          <ul>
            {names.map((actor) => (
              <li key={actor}>
                <span className="entry">{world.titleOf(actor)}</span>
                <Button
                  icon="eye"
                  aria-label={`Show ${world.titleOf(actor)} again`}
                  onClick={() => reel.viewing?.annotate("hide", { actor, hidden: false })}
                >
                  Show
                </Button>
              </li>
            ))}
          </ul>
        )
      }
    </Drawer>
  );
}

/** In the inspector's place: a take keeps what was seen, and no minds. */
export function CastCard({ world, name }: { world: World; name: string }): ReactNode {
  const { view, reel, camera } = useStudio();
  const isHidden = useReel().take?.hidden.includes(name);
  const isAuthor = useRole("author");
  const object = world.scene.objects[world.idOf(name) ?? -1];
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
