// Fields that are clicked or dragged.
import { type ReactNode, useEffect, useRef, useState } from "react";
import { type FieldProps, useBinding } from "./binding";
import { Field } from "./Field";
import { type Option, optionsOf } from "./options";

/** The key is left out of the file while it is as `byDefault`. */
export function Checkbox(props: FieldProps<boolean> & { byDefault?: boolean }): ReactNode {
  const { label, hidesLabel, hint, disabled, path, byDefault = false } = props;
  const { value = byDefault, fault, commit } = useBinding(props);
  return (
    <Field {...{ label, hidesLabel, hint, fault }} className="checkbox">
      {(control) => (
        <input
          {...control}
          type="checkbox"
          checked={value}
          disabled={disabled}
          onChange={({ target: { checked } }) =>
            commit(path && checked === byDefault ? undefined : checked)
          }
        />
      )}
    </Field>
  );
}

export interface ChoiceProps extends FieldProps<string> {
  options: readonly (string | Option)[];
  /** What choosing nothing is called. Without it, something must be chosen. */
  none?: string;
}

/** One of a few. */
export function Select(props: ChoiceProps): ReactNode {
  const { label, hidesLabel, hint, disabled, none } = props;
  const { value = "", fault, commit } = useBinding(props);
  const options = optionsOf(props.options);
  const isListed = options.some((option) => option.value === value) || (value === "" && none);
  return (
    <Field {...{ label, hidesLabel, hint, fault }}>
      {(control) => (
        <select
          {...control}
          value={value}
          disabled={disabled}
          onChange={(event) => commit(event.target.value || undefined)}
        >
          {none && <option value="">{none}</option>}
          {!isListed && <option value={value}>{value}</option>}
          {options.map((option) => (
            <option key={option.value} value={option.value} disabled={Boolean(option.whyNot)}>
              {option.label ?? option.value}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** React's `onChange` comes at every move of a drag; the browser's own comes once, at its end. */
function useDrag(onEnd: (text: string) => void) {
  const ref = useRef<HTMLInputElement>(null);
  const [dragged, setDragged] = useState<string | null>(null);
  useEffect(() => {
    const input = ref.current;
    const end = (): void => {
      onEnd(input?.value ?? "");
      setDragged(null);
    };
    input?.addEventListener("change", end);
    return () => input?.removeEventListener("change", end);
  });
  return { ref, dragged, setDragged };
}

interface SliderProps extends FieldProps<number> {
  min: number;
  max: number;
  step?: number;
  byDefault?: number;
  format?(value: number): string;
}

export function Slider(props: SliderProps): ReactNode {
  const { label, hidesLabel, hint, disabled, min, max, step, format = String } = props;
  const { value = props.byDefault ?? min, fault, commit } = useBinding(props);
  const { ref, dragged, setDragged } = useDrag((text) => commit(Number(text)));
  const shown = dragged === null ? value : Number(dragged);
  return (
    <Field {...{ label, hidesLabel, hint, fault }}>
      {(control) => (
        <div className="slider">
          <input
            {...control}
            {...{ ref, min, max, step, disabled }}
            type="range"
            value={shown}
            aria-valuetext={format(shown)}
            onChange={({ target, nativeEvent }) =>
              setDragged(nativeEvent.type === "input" ? target.value : null)
            }
          />
          <span aria-hidden="true">{format(shown)}</span>
        </div>
      )}
    </Field>
  );
}

/** As `#rrggbb`. */
export function ColorField(props: FieldProps<string> & { byDefault?: string }): ReactNode {
  const { label, hidesLabel, hint, disabled, byDefault = "#999999" } = props;
  const { value, fault, commit } = useBinding(props);
  const { ref, dragged, setDragged } = useDrag(commit);
  return (
    <Field {...{ label, hidesLabel, hint, fault }}>
      {(control) => (
        <div className="color">
          <input
            {...control}
            {...{ ref, disabled }}
            type="color"
            value={dragged ?? value ?? byDefault}
            onChange={({ target, nativeEvent }) =>
              setDragged(nativeEvent.type === "input" ? target.value : null)
            }
          />
          {value === undefined ? (
            <small>Default</small>
          ) : (
            <button
              type="button"
              className="link"
              aria-label={`Reset ${label}`}
              onClick={() => commit(undefined)}
            >
              Reset
            </button>
          )}
        </div>
      )}
    </Field>
  );
}
