import type { ComponentProps, ReactNode } from "react";
import type { Action } from "../studio/actions";
import { useStudio } from "../studio/context";
import { Button } from "./Button";

type Props = { action: Action } & Omit<ComponentProps<typeof Button>, "onClick">;

export function ActionButton({ action, ...rest }: Props): ReactNode {
  const studio = useStudio();
  return (
    <Button hint={action.hint} shortcut={action.key} onClick={() => action.run(studio)} {...rest} />
  );
}
