import type { ReactNode } from "react";
import { Button } from "../studio/Button";
import { useStudio } from "../studio/context";

const MAX_LINKS = 8;

/** Objects by their titles. A click inspects one. */
export function Links({ names }: { names: readonly string[] }): ReactNode {
  const { world, view } = useStudio();
  return (
    <>
      {names.slice(0, MAX_LINKS).map((name) => (
        <Button key={name} className="link" onClick={() => view.select(name)}>
          {world?.titleOf(name)}
        </Button>
      ))}
      {names.length > MAX_LINKS && `and ${names.length - MAX_LINKS} more`}
    </>
  );
}
