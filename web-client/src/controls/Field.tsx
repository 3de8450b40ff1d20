import { type ReactNode, useId } from "react";
import type { Path } from "../editing/json";
import { sentence } from "../editing/wording";
import { useWarnings } from "../studio/hooks";
import { Reason } from "./Reason";

interface FieldFrameProps {
  label: string;
  hidesLabel?: boolean;
  hint?: string;
  fault?: string;
  className?: string;
  /** Spread what it is given on the control. */
  children(control: { id: string; "aria-describedby": string; "aria-invalid": boolean }): ReactNode;
}

/** The label, hint and fault around any control. */
export function Field(props: FieldFrameProps): ReactNode {
  const { label, hidesLabel, hint, fault, className = "", children } = props;
  const id = useId();
  return (
    <div className={`field ${className}`}>
      <label htmlFor={id} className={hidesLabel ? "unseen" : undefined}>
        {label}
      </label>
      {children({ id, "aria-describedby": `${id}-note`, "aria-invalid": fault !== undefined })}
      {(fault ?? hint) && (
        <div id={`${id}-note`} className="field-note">
          {fault ? <Fault text={fault} /> : <small>{hint}</small>}
        </div>
      )}
    </div>
  );
}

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
