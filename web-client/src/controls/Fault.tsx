import type { ReactNode } from "react";
import type { Path } from "../editing/json";
import { sentence } from "../editing/wording";
import { useWarnings } from "../studio/hooks";
import { Reason } from "./Reason";

export function Fault({ text, isWarning }: { text: string; isWarning?: boolean }): ReactNode {
  return (
    <p className={isWarning ? "fault warning" : "fault"} role={isWarning ? undefined : "alert"}>
      <Reason text={text} />
    </p>
  );
}

/** The daemon's warnings about a path and all that is in it. */
export function Warnings({ path }: { path: Path }): ReactNode {
  return useWarnings(path).map(({ pointer, message }) => (
    <Fault key={pointer + message} text={sentence(message)} isWarning />
  ));
}
