import { type ReactNode, useState } from "react";
import { keepPerson, recallPerson } from "../connection/person";
import { NameDialog, Segments } from "../controls";
import { APPEARANCES, recallAppearance, setAppearance } from "../studio/appearance";
import { useTools } from "../studio/context";

const MAX_NAME_LENGTH = 60;

export function Profile({ name, onClose }: { name: string; onClose(): void }): ReactNode {
  const { session } = useTools();
  const [appearance, showAppearance] = useState(recallAppearance);
  const rename = (to: string): void => {
    if (to !== name) {
      keepPerson({ ...recallPerson(), name: to });
      // The daemon hears a name only at a join.
      session.link.restart();
    }
  };
  return (
    <NameDialog
      title="You"
      verb="Save"
      initial={name}
      whyNot={(to) =>
        to.length > MAX_NAME_LENGTH ? `At most ${MAX_NAME_LENGTH} letters, please.` : undefined
      }
      onName={rename}
      onClose={onClose}
    >
      <small>Colleagues see this name by your pointer, and in the history.</small>
      <Segments
        label="Appearance"
        options={APPEARANCES}
        value={appearance}
        onChange={(next) => {
          setAppearance(next);
          showAppearance(next);
        }}
      />
    </NameDialog>
  );
}
