// Renaming, copying and deleting any named entry of the world file.
import { type ReactNode, useState } from "react";
import { create, remove } from "../editing/changes";
import { withItsShots } from "../editing/cues";
import { type Path, pathOf } from "../editing/json";
import { placeInWords } from "../editing/wording";
import { useTools } from "../studio/context";
import { Dialog, NameDialog } from "./Dialog";
import type { MenuItem } from "./Menu";

const USES_LISTED = 12;

interface EntryActions {
  /** Asks for a name, and then makes the entry and selects it. */
  add(parent: Path, noun: string, stem: string, value: unknown): void;
  rename(path: Path): void;
  duplicate(path: Path): void;
  /** At once if nothing needs it, since that can be undone; else it lists what does. */
  discard(path: Path): void;
  menuFor(path: Path): MenuItem[];
  /** Render this. */
  dialog: ReactNode;
}

/** `isTaken` is for names that the file does not have, such as the library's. */
export function useEntryActions(isTaken = (_: string) => false): EntryActions {
  const { draft, bench } = useTools();
  const [dialog, setDialog] = useState<ReactNode>(null);
  const onClose = (): void => setDialog(null);
  const isTakenIn = (parent: Path) => (name: string) =>
    draft.freshName(parent, name, isTaken) !== name;
  const make = (path: Path, value: unknown): void => {
    void draft.edit(create(path, value));
    bench.select(path);
  };

  const add: EntryActions["add"] = (parent, noun, stem, value) =>
    setDialog(
      <NameDialog
        title={`New ${noun}`}
        verb="Create"
        initial={draft.freshName(parent, stem, isTaken)}
        isTaken={isTakenIn(parent)}
        onName={(name) => make([...parent, name], value)}
        onClose={onClose}
      />,
    );
  const rename = (path: Path): void =>
    setDialog(<RenameDialog {...{ path, onClose }} isTaken={isTakenIn(path.slice(0, -1))} />);
  const duplicate = (path: Path): void => {
    const parent = path.slice(0, -1);
    make([...parent, draft.freshName(parent, String(path.at(-1)), isTaken)], draft.read(path));
  };
  const discard = async (path: Path): Promise<void> => {
    const removal = [remove(path), ...withItsShots(draft.read(["shots"]), path)];
    const uses = (await draft.faultsOf(...removal)).map(({ pointer }) => pointer);
    if (uses.length === 0) {
      void draft.edit(...removal);
    } else {
      setDialog(<InUse {...{ path, uses, onClose }} />);
    }
  };
  const menuFor = (path: Path): MenuItem[] => [
    { label: "Rename", icon: "pencil", hint: "F2", run: () => rename(path) },
    { label: "Duplicate", icon: "copy", run: () => duplicate(path) },
    { label: "Delete", icon: "trash", isGrave: true, run: () => discard(path) },
  ];
  return { add, rename, duplicate, discard, menuFor, dialog };
}

interface EntryDialogProps {
  path: Path;
  onClose(): void;
}

export function RenameDialog(
  props: EntryDialogProps & { isTaken(name: string): boolean },
): ReactNode {
  const { path, isTaken, onClose } = props;
  const { draft } = useTools();
  const old = String(path.at(-1));
  return (
    <NameDialog
      title={`Rename ${old}`}
      verb="Rename"
      initial={old}
      isTaken={(name) => name !== old && isTaken(name)}
      onName={(name) => name !== old && draft.rename(path, name)}
      onClose={onClose}
    >
      <small>Everything that uses it follows.</small>
    </NameDialog>
  );
}

function InUse({ path, uses, onClose }: EntryDialogProps & { uses: string[] }): ReactNode {
  const { bench } = useTools();
  const places = [...new Map(uses.map((use) => [placeInWords(use), use]))];
  return (
    <Dialog title={`${path.at(-1)} is in use`} onClose={onClose}>
      <p>It cannot be deleted while these need it. Choose one to go there.</p>
      <ul className="uses">
        {places.slice(0, USES_LISTED).map(([words, use]) => (
          <li key={use}>
            <button
              type="button"
              className="link"
              onClick={() => {
                onClose();
                bench.reveal(pathOf(use));
              }}
            >
              {words}
            </button>
          </li>
        ))}
        {places.length > USES_LISTED && <li>And {places.length - USES_LISTED} more.</li>}
      </ul>
    </Dialog>
  );
}
