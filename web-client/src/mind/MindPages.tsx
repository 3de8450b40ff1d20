import "./mind.css";
import { type ReactNode, useCallback, useEffect, useState } from "react";
import type { World } from "../connection/world";
import { isSame } from "../editing/json";
import { useStudio } from "../studio/context";
import { usePolling } from "../studio/polling";
import { Reasons } from "./Reasons";
import { Thoughts } from "./Thoughts";
import { Trees } from "./Trees";

/** The inspector's pages that come from `why`. It also tells the stage what the object sees. */
export function MindPages({ world, name }: { world: World; name: string }): ReactNode {
  const { view, page } = useStudio();
  const [event, setEvent] = useState<string>();
  const mind = usePolling(useCallback(() => world.why(name, event), [world, name, event]));

  useEffect(() => {
    const hasEyes = mind && (world.actorNamed(name) !== undefined || mind.weighed.length > 0);
    const sighting =
      hasEyes && page === "Mind" ? { name, sight: mind.sight, sees: mind.sees } : null;
    // Any change redraws the stage, even of a paused world.
    if (!isSame(sighting, view.get().sighting)) {
      view.set({ sighting });
    }
  }, [view, world, name, mind, page]);
  useEffect(() => () => view.set({ sighting: null }), [view]);

  return (
    mind && (
      <>
        {page === "Mind" && <Thoughts world={world} mind={mind} />}
        {page === "Why" && <Reasons world={world} mind={mind} onAsk={setEvent} />}
        {page === "Trees" && <Trees mind={mind} />}
      </>
    )
  );
}
