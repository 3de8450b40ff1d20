import type { ReactNode } from "react";
import { Button, Onlookers, Spacer, Toolbar } from "../../controls";
import { remove } from "../../editing/changes";
import { useTools } from "../../studio/context";
import type { Entry } from "./entry";
import "./sheets.css";

interface HeadingProps {
  entry: Entry<unknown>;
  /** What it is: "Event". */
  noun: string;
  children?: ReactNode;
}

/** The bar above an entry's fields. */
export function Heading({ entry, noun, children }: HeadingProps): ReactNode {
  const { draft } = useTools();
  return (
    <div className="sheet-heading">
      <Toolbar label={noun}>
        <h2>{entry.name}</h2>
        <small>{noun}</small>
        <Onlookers path={entry.path} />
        <Spacer />
        {children}
      </Toolbar>
      {entry.origin === "library" && (
        <small>From the standard library. Change anything, and this world gets its own copy.</small>
      )}
      {entry.origin === "changed" && (
        <small>
          This world's own copy.{" "}
          <Button className="link" onClick={() => draft.edit(remove(entry.path))}>
            Go back to the library's
          </Button>
        </small>
      )}
    </div>
  );
}
