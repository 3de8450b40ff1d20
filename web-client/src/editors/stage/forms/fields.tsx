// Fields that several of the forms have.
import type { ReactNode } from "react";
import { Color } from "three";
import type { Look } from "walkon-client";
import type { Point } from "../../../common/geometry";
import { inWords } from "../../../common/words";
import {
  ColorField,
  type FieldProps,
  NumberField,
  Row,
  Select,
  TextField,
} from "../../../controls";
import { changesBetween } from "../../../editing/changes";
import type { LookEntry } from "../../../editing/format";
import { type Path, pointerOf } from "../../../editing/json";
import { lookOf, restyled } from "../../../editing/looks";
import { lookColor, lookWord } from "../../../set/looks";
import { SURFACES } from "../../../set/surfaces";
import { useTools } from "../../../studio/context";
import { usePart } from "../../../studio/hooks";
import type { Piece } from "../pieces";
import { WALL_METRES } from "../shapes";
import { surfaceColor } from "../tints";

export function NameField({ piece: { path, name } }: { piece: Piece }): ReactNode {
  const { draft, bench } = useTools();
  const rename = async (to = name): Promise<unknown> => {
    const refusal = await draft.rename(path, to);
    const renamed = path.with(-1, to);
    // Or the 3D view, on losing the old name, would let go of it.
    if (!refusal && bench.get().selection.every((each) => each === pointerOf(renamed))) {
      bench.select(renamed);
    }
    return refusal;
  };
  return <TextField label="Name" path={path} value={name} required onChange={rename} />;
}

interface PairProps {
  labels: readonly [string, string];
  value: Point;
  onChange(value: Point): unknown;
  min?: number;
  max?: number;
  hidesLabel?: boolean;
  children?: ReactNode;
}

/** Two lengths, side by side. */
export function PairField({ labels, value, onChange, children, ...rest }: PairProps): ReactNode {
  return (
    <Row>
      {labels.map((label, axis) => (
        <NumberField
          key={label}
          {...rest}
          label={label}
          unit="m"
          step={0.5}
          required
          value={value[axis]}
          onChange={(metres = 0) => onChange(axis === 0 ? [metres, value[1]] : [value[0], metres])}
        />
      ))}
      {children}
    </Row>
  );
}

/** Of a wall. */
export function ThicknessField(
  props: Omit<FieldProps<number>, "label"> & { required?: boolean },
): ReactNode {
  return (
    <NumberField
      {...props}
      label="Thickness"
      unit="m"
      min={WALL_METRES.least}
      max={WALL_METRES.most}
      step={0.05}
    />
  );
}

export function useLook(entry: Path): [Look, (key: string) => (value: unknown) => unknown] {
  const { draft } = useTools();
  const path = [...entry, "look"];
  const restyle = (key: string) => (value: unknown) => {
    const old = draft.read<LookEntry>(path);
    return draft.edit(...changesBetween(old, restyled(old, key, value), path));
  };
  return [lookOf(usePart<LookEntry>(path)), restyle];
}

interface LookProps {
  entry: Path;
  /** The key of the look. */
  name: string;
  label: string;
}

export function LookChoice(
  props: LookProps & { words: readonly string[]; none: string },
): ReactNode {
  const { entry, name, label, words, none } = props;
  const [look, setter] = useLook(entry);
  const options = words.map((value) => ({ value, label: inWords(value) }));
  return (
    <Select {...{ label, options, none }} value={lookWord(look, name)} onChange={setter(name)} />
  );
}

export function LookColor(props: LookProps & { byDefault?: string }): ReactNode {
  const { entry, name, label, byDefault } = props;
  const [look, setter] = useLook(entry);
  const color = lookColor(look, name, "");
  const value = color ? `#${new Color(color).getHexString()}` : undefined;
  return <ColorField {...{ label, value, byDefault }} onChange={setter(name)} />;
}

/** Of the ground, or of a zone. */
export function SurfaceFields({ entry, none }: { entry: Path; none: string }): ReactNode {
  const [{ model }] = useLook(entry);
  return (
    <Row>
      <LookChoice {...{ entry, none }} name="model" label="Surface" words={Object.keys(SURFACES)} />
      <LookColor entry={entry} name="color" label="Colour" byDefault={surfaceColor({ model })} />
    </Row>
  );
}
