import { type ReactNode, useId } from "react";
import { Fault } from "./Fault";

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
