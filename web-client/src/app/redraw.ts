import { useEffect, useReducer } from "react";

const REDRAW_EVERY_MS = 50;

/** For what is drawn over the 3D view, whose camera and actors move without telling React. */
export function useFrequentRedraw(isWanted: boolean): void {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const timer = isWanted ? setInterval(redraw, REDRAW_EVERY_MS) : undefined;
    return () => clearInterval(timer);
  }, [isWanted]);
}
