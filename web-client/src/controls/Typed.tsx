// Fields that are typed into. Enter or leaving commits, and Escape takes the typing back.
import type { ReactNode } from "react";
import { secondsOf, type Time } from "../editing/format";
import { pointerOf } from "../editing/json";
import { rounded } from "../editing/rounding";
import type { FieldProps } from "./binding";
import { Field } from "./Field";
import { takingKeys, useTyping } from "./typing";

interface TypedProps<Value> extends FieldProps<Value> {
  /** Best used for the default, which holds while the field is empty. */
  placeholder?: string;
  unit?: string;
  autoFocus?: boolean;
  /** For conditions and leaves. */
  isCode?: boolean;
  isMultiline?: boolean;
  /** It cannot be emptied. */
  required?: boolean;
}

interface Reading<Value> {
  /** Text that is not empty; an Error says what is wrong with it. */
  parse(text: string): Value | Error;
  /** What an arrow key makes of the text. */
  nudge?(text: string, steps: number): string;
  range?: { min?: number; max?: number };
}

/** Typing never carries over from one path to another. */
function Typed<Value>(props: TypedProps<Value> & Reading<Value>): ReactNode {
  return <TypedBox key={props.path && pointerOf(props.path)} {...props} />;
}

function TypedBox<Value>(props: TypedProps<Value> & Reading<Value>): ReactNode {
  const { label, hidesLabel, hint, unit, isCode, isMultiline, parse, nudge, range } = props;
  const { value, fault, text, isTyped, isDirty, type, send } = useTyping(props);
  const finish = (): void => {
    if (isDirty()) {
      const empty = props.required ? new Error("This cannot be empty.") : undefined;
      void send(text, text.trim() === "" ? empty : parse(text.trim()));
    }
  };
  const onKeyDown = takingKeys(({ key, shiftKey }) => {
    const steps = { ArrowUp: 1, ArrowDown: -1 }[key];
    if (key === "Enter" && !shiftKey) {
      finish();
    } else if (key === "Escape" && isTyped) {
      type(null);
    } else if (steps && nudge) {
      type(nudge(text || (props.placeholder ?? ""), shiftKey ? steps * 10 : steps));
    } else {
      return false;
    }
    return true;
  });

  const Control = isMultiline ? "textarea" : "input";
  const spin = range && {
    role: "spinbutton",
    inputMode: "decimal" as const,
    "aria-valuemin": range.min,
    "aria-valuemax": range.max,
    "aria-valuenow": typeof value === "number" ? value : undefined,
  };
  return (
    <Field {...{ label, hidesLabel, hint, fault }} className={unit ? "has-unit" : ""}>
      {(control) => (
        <div className="field-box" data-unit={unit}>
          <Control
            {...control}
            {...spin}
            className={isCode ? "code" : undefined}
            value={text}
            data-dirty={isTyped}
            placeholder={props.placeholder}
            disabled={props.disabled}
            autoFocus={props.autoFocus}
            autoComplete="off"
            spellCheck={isMultiline && !isCode ? undefined : false}
            onChange={(event) => type(event.target.value)}
            onBlur={finish}
            onKeyDown={onKeyDown}
          />
        </div>
      )}
    </Field>
  );
}

export function TextField(props: TypedProps<string>): ReactNode {
  return <Typed {...props} parse={(text) => text} />;
}

type NumberProps = TypedProps<number> & {
  min?: number;
  max?: number;
  step?: number;
  isWhole?: boolean;
};

export function NumberField({ min, max, step = 1, isWhole, ...props }: NumberProps): ReactNode {
  const clamp = (number: number): number =>
    Math.min(Math.max(number, min ?? -Infinity), max ?? Infinity);
  const parse = (text: string): number | Error => {
    const number = Number(text.replace(",", "."));
    if (!Number.isFinite(number) || (isWhole && !Number.isInteger(number))) {
      return new Error(isWhole ? "Type a whole number." : "Type a number.");
    }
    const limit = clamp(number);
    return limit === number
      ? number
      : new Error(`The ${limit < number ? "most" : "least"} is ${limit}.`);
  };
  const nudge = (text: string, steps: number): string =>
    String(rounded(clamp((Number(text) || 0) + steps * step), 6));
  return <Typed {...props} parse={parse} nudge={nudge} range={{ min, max }} />;
}

/** A length of time. */
export function TimeField(props: TypedProps<Time>): ReactNode {
  const parse = (text: string): Time | Error => {
    if (secondsOf(text) === undefined) {
      return new Error("Type a time, such as 2s, 500ms or 5min.");
    }
    return /\d$/.test(text) ? `${text}s` : text;
  };
  return <Typed {...props} parse={parse} />;
}

/** A time of day. */
export function ClockField(props: TypedProps<string>): ReactNode {
  const parse = (text: string): string | Error => {
    const [, hours, rest = ":00"] = /^(\d{1,2})((?::[0-5]\d){1,2})?$/.exec(text) ?? [];
    return hours ? hours.padStart(2, "0") + rest : new Error("Type a time of day, such as 18:30.");
  };
  return <Typed {...props} parse={parse} />;
}
