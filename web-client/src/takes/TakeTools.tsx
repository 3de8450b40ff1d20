import type { ReactNode } from "react";

/** At the far end of the timeline's bar. */
export function TakeTools(): ReactNode {
  return <div className="take-tools" />;
}
