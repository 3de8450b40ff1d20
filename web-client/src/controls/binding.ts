import { useEffect, useRef, useState } from "react";
import { set } from "../editing/changes";
import type { Outcome } from "../editing/draft";
import { overlaps, type Path, pointerOf, valueAt } from "../editing/json";
import { type Refusal, sentence } from "../editing/wording";
import { useTools } from "../studio/context";
import { useSlice } from "../studio/hooks";

/** A field reads and writes its `path` in the world file, unless given a `value` or an `onChange`. */
export interface FieldProps<Value> {
  label: string;
  /** Leaves the label to screen readers, as in a row of a table. */
  hidesLabel?: boolean;
  hint?: string;
  disabled?: boolean;
  path?: Path;
  value?: Value;
  /** Undefined is an emptied field. Return the edit's outcome, and a refusal shows in the field. */
  onChange?(value: Value | undefined): unknown;
}

export interface Binding<Value> {
  value: Value | undefined;
  fault: string | undefined;
  setFault(fault: string | undefined): void;
  /** Resolves with whether it was taken. */
  commit(value: Value | undefined): Promise<boolean>;
}

export function useBinding<Value>(props: FieldProps<Value>): Binding<Value> {
  const { path, onChange } = props;
  const { draft } = useTools();
  const stored = useSlice(draft, ({ document }) => path && valueAt(document, path));
  const [fault, setFault] = useState<string>();
  const pointer = path && pointerOf(path);
  const shown = useRef<{ pointer?: string } | null>(null);
  useEffect(() => {
    shown.current = { pointer };
    setFault(undefined);
    return () => {
      shown.current = null;
    };
  }, [pointer]);

  const commit = async (value: Value | undefined): Promise<boolean> => {
    const place = shown.current;
    setFault(undefined);
    const outcome = onChange ? onChange(value) : path && draft.edit(set(path, value));
    const refusal = outcome instanceof Promise ? await (outcome as Outcome) : null;
    if (refusal && place && place === shown.current) {
      refusal.isShown = true;
      setFault(faultFor(refusal, pointer));
    }
    return !refusal;
  };
  const value = "value" in props ? (props.value ?? undefined) : (stored as Value | undefined);
  return { value, fault, setFault, commit };
}

/** A fault of the field itself need not say where it is. */
function faultFor({ faults, message }: Refusal, pointer?: string): string {
  const own = faults.find((fault) => pointer !== undefined && overlaps(fault.pointer, pointer));
  return own ? sentence(own.message) : message;
}
