import { type ReactNode, useState } from "react";
import type { Offer } from "walkon-client";
import type { Point } from "../common/geometry";
import { inWords } from "../common/words";
import { Button } from "../controls/Button";
import { useStudio } from "../studio/context";
import { labelOf } from "./offers";

type Value = string | boolean | Point;

interface Props {
  offer: Offer;
  onDone(values: object): void;
  onCancel(): void;
}

/** Asks for the parameters of an offer that have no default. */
export function Needs({ offer, onDone, onCancel }: Props): ReactNode {
  const needs = Object.entries(offer.needs ?? {});
  const [values, setValues] = useState<Record<string, Value>>(() =>
    Object.fromEntries(needs.map(([name, kind]) => [name, kind === "flag" ? false : ""])),
  );
  const finish = (given: Record<string, Value>): void =>
    onDone(Object.fromEntries(needs.map(([name, kind]) => [name, encode(kind, given[name])])));
  const change = (name: string, value: Value): void => {
    setValues((known) => ({ ...known, [name]: value }));
    if (needs.length === 1 && typeof value === "object") {
      finish({ [name]: value });
    }
  };
  return (
    <form className="needs" aria-label={labelOf(offer)} action={() => finish(values)}>
      <h3>{labelOf(offer)}</h3>
      {needs.map(([name, kind]) => (
        <div key={name}>
          {inWords(name)}
          <Field
            name={name}
            kind={kind}
            value={values[name]}
            onChange={(value) => change(name, value)}
          />
        </div>
      ))}
      <footer>
        <Button onClick={onCancel}>Cancel</Button>
        <button type="submit" className="primary" disabled={Object.values(values).includes("")}>
          Go
        </button>
      </footer>
    </form>
  );
}

function encode(kind: string, value: Value): Value | number {
  if (kind === "time") {
    return `${value}s`;
  }
  return kind === "number" ? Number(value) : value;
}

interface FieldProps {
  name: string;
  kind: string;
  value: Value;
  onChange(value: Value): void;
}

function Field({ name, kind, value, onChange }: FieldProps): ReactNode {
  const { world, view, aim } = useStudio();
  switch (kind) {
    case "point":
      return (
        <Button
          icon="pin"
          pressed={aim !== null}
          onClick={() =>
            view.set({ aim: { prompt: "Click a place on the ground.", use: onChange } })
          }
        >
          {typeof value === "object" ? value.map(Math.round).join(", ") : "Choose a place"}
        </Button>
      );
    case "flag":
      return (
        <input
          type="checkbox"
          aria-label={name}
          onChange={(event) => onChange(event.target.checked)}
        />
      );
    case "zone":
      return (
        <select aria-label={name} onChange={(event) => onChange(event.target.value)}>
          <option />
          {world?.scene.zones.map((zone) => (
            <option key={zone.name}>{zone.name}</option>
          ))}
        </select>
      );
    default:
      return (
        <input
          type={kind === "text" ? "text" : "number"}
          step="any"
          aria-label={name}
          placeholder={kind === "time" ? "seconds" : undefined}
          onChange={(event) => onChange(event.target.value)}
        />
      );
  }
}
