import type { ReactNode } from "react";
import { Button, Empty } from "../../controls";
import { useTools } from "../../studio/context";
import { useShownWorld } from "../../studio/hooks";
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
