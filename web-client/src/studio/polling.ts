import { useEffect, useState } from "react";

const REFRESH_MS = 300;

/**
 * The latest answer to a question, which must keep its identity between renders. It is asked again
 * only once answered, so that a slow link is never flooded.
 */
export function usePolling<Answer>(ask: () => Promise<Answer | null>): Answer | null {
  const [answer, setAnswer] = useState<Answer | null>(null);
  useEffect(() => {
    let isWanted = true;
    const refresh = async (): Promise<void> => {
      while (isWanted) {
        const next = await ask();
        if (isWanted) {
          setAnswer(next);
        }
        await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
      }
    };
    void refresh();
    return () => {
      isWanted = false;
    };
  }, [ask]);
  return answer;
}
