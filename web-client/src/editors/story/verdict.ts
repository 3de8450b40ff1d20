import { useEffect, useRef, useState } from "react";
import { useTools } from "../../studio/context";
import { useSlice } from "../../studio/hooks";
import type { Verdict } from "./proposal";

const ASK_AFTER_MS = 500;

/** Above this, making the world afresh for each question would take too long. */
export const MAX_ACTORS_TO_RESET = 20_000;

export interface Asked {
  verdict: Verdict | null;
  /** Whether it is about the world file as it is now. */
  isFresh: boolean;
}

/** What the planner makes of an arc. It is asked again after each pause in the editing. */
export function useVerdict(arc: string): Asked {
  const { draft, session } = useTools();
  const document = useSlice(draft, (state) => (state.letters.length > 0 ? null : state.document));
  const isLive = useSlice(session, ({ phase }) => phase === "live");
  const [answer, setAnswer] = useState<{ verdict: Verdict | null; about: object } | null>(null);
  const lastQuestion = useRef<Promise<void>>(undefined);

  useEffect(() => {
    let isWanted = isLive && document !== null;
    const ask = async (): Promise<void> => {
      if (isWanted && document) {
        const reset = (session.get().world?.scene.actor_count ?? 0) <= MAX_ACTORS_TO_RESET;
        const verdict = await session.link.request("plan", { arc, reset }).catch(() => null);
        setAnswer({ verdict, about: document });
      }
    };
    // A search holds up the socket's later requests, so they go one at a time.
    const timer = setTimeout(() => {
      lastQuestion.current = Promise.resolve(lastQuestion.current).then(ask);
    }, ASK_AFTER_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [arc, document, isLive, session]);

  return { verdict: answer?.verdict ?? null, isFresh: answer?.about === document };
}
