import { type ReactNode, useId } from "react";
import { Button, type FieldProps } from "../../controls";
import { set } from "../../editing/changes";
import { type Condition, listOf, tersely } from "../../editing/format";
import { pointerOf, valueAt } from "../../editing/json";
import { useTools } from "../../studio/context";
import { useSlice } from "../../studio/hooks";
import { PhraseField, type PhraseProps } from "./PhraseField";

/** Conditions that must all hold, or effects: a field for each line, and one for the next. */
export function PhraseList(props: FieldProps<Condition> & PhraseProps): ReactNode {
  const { label, hidesLabel, hint, path, onChange, kind = "condition", scope, disabled } = props;
  const { draft } = useTools();
  const id = useId();
  const stored = useSlice(draft, ({ document }) => path && valueAt(document, path));
  const lines = listOf("value" in props ? props.value : (stored as Condition | undefined));
  const change = (index: number, line: string | undefined): unknown => {
    const next = tersely(lines.toSpliced(index, 1, ...(line === undefined ? [] : [line])));
    return onChange ? onChange(next) : path && draft.edit(set(path, next));
  };
  const invitation = kind === "effect" ? "Add an effect" : "Add a condition";
  return (
    <fieldset key={path && pointerOf(path)} className="phrases" aria-labelledby={id}>
      <span id={id} className={hidesLabel ? "unseen" : undefined}>
        {label}
      </span>
      {[...lines, undefined].map((line, index) => (
        // The empty field keeps its key, and so the focus and any fault, as lines are added.
        <div key={line === undefined ? "next" : index} className="phrase-line">
          <PhraseField
            {...{ kind, scope, disabled, path }}
            label={line === undefined ? `Add to ${label}` : `${label} ${index + 1}`}
            hidesLabel
            placeholder={line === undefined ? (props.placeholder ?? invitation) : undefined}
            value={line}
            onChange={(next) => change(index, next)}
          />
          {line !== undefined && (
            <Button
              icon="close"
              hint={`Remove ${line}`}
              disabled={disabled}
              onClick={() => change(index, undefined)}
            />
          )}
        </div>
      ))}
      {hint && <small>{hint}</small>}
    </fieldset>
  );
}
