import type { ReactNode } from "react";
import type { Point } from "../../common/geometry";
import { Button, Combobox, type FieldProps, Select, TextField } from "../../controls";
import type { Param } from "../../editing/catalogue";
import { tidy } from "../../editing/rounding";
import { useTools } from "../../studio/context";
import type { Vocabulary } from "../phrases/scope";
import { CLIPS, castOptions, PROPS, paramsOfKind, writeValue, zoneOptions } from "./choices";

const POINT = /^\[?\s*(-?[\d.]+)\s*,\s*(-?[\d.]+)\s*\]?$/;
const FLAGS = [
  { value: "true", label: "Yes" },
  { value: "false", label: "No" },
];

interface ValueProps extends FieldProps<unknown> {
  param: Param;
  words: Vocabulary;
  /** What leaving it empty means. By default, the parameter's default. */
  none?: string;
}

/** The value of a parameter, with the picker that suits its kind. */
export function ValueField({ param, words, onChange, none, ...rest }: ValueProps): ReactNode {
  const { kind, name } = param;
  const value = rest.value === undefined ? undefined : writeValue(rest.value);
  const empty = none ?? (param.default === undefined ? undefined : writeValue(param.default));
  const field = {
    ...rest,
    value,
    onChange: (text?: string) => onChange?.(text === undefined ? text : readValue(param, text)),
  };
  const passed = paramsOfKind(words, kind);
  const known = name === "clip" ? CLIPS : name === "prop" ? PROPS : undefined;
  if (kind === "point") {
    const options = [...passed, ...castOptions(words, "any"), ...zoneOptions(words)];
    return (
      <Pinned label={rest.label} onPick={(point) => onChange?.(point)}>
        <Combobox {...field} options={options} none={empty} allowsOther />
      </Pinned>
    );
  }
  if (kind === "flag") {
    const usual = FLAGS.find((flag) => flag.value === empty);
    const options = [...FLAGS, ...passed];
    return (
      <Select {...field} options={options} none={usual ? `${usual.label}, by default` : empty} />
    );
  }
  if (kind === "zone") {
    return <Combobox {...field} options={zoneOptions(words)} none={empty} />;
  }
  return kind === "text" && known ? (
    <Combobox {...field} options={[...passed, ...known]} none={empty} allowsOther />
  ) : (
    <TextField {...field} placeholder={empty} />
  );
}

function readValue({ kind }: Param, text: string): unknown {
  const point = kind === "point" && POINT.exec(text);
  if (point) {
    return point.slice(1).map(Number);
  }
  if (kind === "flag" && FLAGS.some(({ value }) => value === text)) {
    return text === "true";
  }
  return kind === "number" && Number.isFinite(Number(text)) ? Number(text) : text;
}

interface PinnedProps {
  label: string;
  onPick(point: Point): void;
  children: ReactNode;
}

/** A field, with a button to click a point of the ground instead. */
export function Pinned({ label, onPick, children }: PinnedProps): ReactNode {
  const { bench } = useTools();
  const pick = async (): Promise<void> => {
    const point = await bench.pickPoint("Click a place on the ground.");
    if (point) {
      onPick(tidy(point, 1));
    }
  };
  return (
    <div className="with-button">
      {children}
      <Button icon="pin" hint={`Pick ${label} in the 3D view`} onClick={pick} />
    </div>
  );
}
