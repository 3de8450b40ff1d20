import type { ReactNode } from "react";
import { TextField } from "../../controls";
import type { Entry } from "./entry";

interface PartNameProps {
  entry: Entry<unknown>;
  /** The entry's key that holds the part: "roles". */
  at: string;
  name: string;
}

/** The name of a role, a parameter or a trait, at the head of its row. All that uses it follows. */
export function PartName({ entry, at, name }: PartNameProps): ReactNode {
  return (
    <TextField
      label={`Name of ${name}`}
      hidesLabel
      required
      value={name}
      onChange={(to = name) => entry.rename([at, name], to)}
    />
  );
}
