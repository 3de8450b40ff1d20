import type { ReactNode } from "react";
import { set } from "../../editing/changes";
import type { Path } from "../../editing/json";
import { NO_SCOPE, traitsIn } from "../phrases/scope";
import { useVocabulary } from "../phrases/vocabulary";
import type { Entry } from "./entry";
import { NumberTable, type TableProps } from "./Lists";

const MIDDLING = 0.5;

interface TraitProps extends Omit<TableProps, "fieldFor" | "options" | "placeholder"> {
  entry: Entry<unknown>;
  at: Path;
}

/** Numbers by trait. Naming a new trait gives it to every actor. */
export function TraitTable({ entry, at, ...rest }: TraitProps): ReactNode {
  const traits = traitsIn(useVocabulary(NO_SCOPE));
  const add = (name: string): unknown =>
    entry.edit(
      ...(traits.includes(name) ? [] : [set(["types", "actor", "state", name], MIDDLING)]),
      set([...entry.path, ...at, name], rest.initial),
    );
  return (
    <NumberTable
      {...rest}
      placeholder="Add a trait, or type a new one"
      options={traits}
      allowsOther
      fieldFor={(...keys) => entry.field(...at, ...keys)}
      onAdd={add}
    />
  );
}
