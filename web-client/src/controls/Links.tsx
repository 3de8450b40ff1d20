import { type ReactNode, useState } from "react";
import { useStudio } from "../studio/context";
import { Button } from "./Button";

const FIRST_LINKS = 8;
const MORE_LINKS = 50;

/** Objects by their titles. A click inspects one. */
export function Links({ names }: { names: readonly string[] }): ReactNode {
  const { world, view } = useStudio();
  const [limit, setLimit] = useState(FIRST_LINKS);
  return (
    <>
      {names.slice(0, limit).map((name) => (
        <Button key={name} className="link" onClick={() => view.select(name)}>
          {world?.titleOf(name)}
        </Button>
      ))}
      {names.length > limit && (
        <Button
          className="link minor"
          onClick={() => setLimit(limit + MORE_LINKS)}
        >{`and ${names.length - limit} more`}</Button>
      )}
    </>
  );
}
