import type { ComponentProps, ReactNode } from "react";
import type { Action } from "./actions";
import { Button } from "./Button";
import { useStudio } from "./context";

type Props = { action: Action } & Omit<ComponentProps<typeof Button>, "onClick">;

export function ActionButton({ action, ...rest }: Props): ReactNode {
  const studio = useStudio();
  return (
    <Button hint={action.hint} shortcut={action.key} onClick={() => action.run(studio)} {...rest} />
  );
}
