import "./start.css";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { titleOf, type WorldSummary } from "walkon-client";
import { Account } from "../access/Account";
import { readFile } from "../common/files";
import { Button, Dialog, Empty, MenuButton, type MenuItem, NameDialog, Spacer } from "../controls";
import { freshName, type WorldFile } from "../editing/format";
import { type Refusal, refusalFor } from "../editing/wording";
import { ImportButton, MapDrop } from "../maps/MapImport";
import { Picture } from "../maps/Picture";
import { addressOf } from "../reel/links";
import { useStudio, useTools } from "../studio/context";

/** The daemon's worlds, to open, make, copy and delete. */
export function StartPage(): ReactNode {
  const { worlds, you, phase } = useStudio();
  const mayMake = you?.role === "author" && you.world === null;
  const { dialog, create, upload, menuFor } = useWorldDialogs();
  return (
    <main className="start">
      {mayMake && <MapDrop onWorld={upload} />}
      <header>
        <img src="icon.svg" alt="" width={40} height={40} />
        <div>
          <h1>Walkon</h1>
          <output>
            {phase === "reconnecting" ? "Reconnecting…" : "Stories, played out in a crowd"}
          </output>
        </div>
        <Spacer />
        <Account />
        {mayMake && <Makers upload={upload} onNew={() => create("New world", "My world", {})} />}
      </header>
      <ul aria-label="Worlds">
        {worlds.map((world) => (
          <Poster key={world.name} world={world}>
            {mayMake && <MenuButton label={`More for ${world.name}`} items={menuFor(world)} />}
          </Poster>
        ))}
      </ul>
      {worlds.length === 0 && (
        <Empty
          icon="zone"
          title="There are no worlds yet"
          text={mayMake ? "Make a new one, or drop a map or a world’s file here." : undefined}
        />
      )}
      {dialog}
    </main>
  );
}

/** The ways to make, copy and delete a world, and whichever of their dialogs is open. */
function useWorldDialogs() {
  const { session, worlds } = useStudio();
  const [dialog, setDialog] = useState<ReactNode>(null);
  const onClose = (): void => setDialog(null);
  const isTaken = (name: string): boolean => worlds.some((world) => world.name === name);
  const attempt = (asked: Promise<unknown>, then: () => unknown): Promise<Refusal | null> =>
    asked.then(then).then(() => null, refusalFor);

  const create = (title: string, stem: string, fields: object): void =>
    setDialog(
      <NameDialog
        {...{ title, onClose }}
        verb="Create"
        initial={freshName(stem, isTaken)}
        whyNot={(name) => (isTaken(name) ? "There is a world of that name already." : undefined)}
        onName={(world) =>
          attempt(session.link.request("create_world", { world, ...fields }), () =>
            location.assign(addressOf(world, "Stage")),
          )
        }
      />,
    );
  const upload = async (file: File | undefined): Promise<void> => {
    if (!file) {
      return;
    }
    const title = `Upload ${file.name}`;
    try {
      create(title, file.name.replace(/\.\w+$/, ""), { text: await readFile(file) });
    } catch (error) {
      setDialog(
        <Dialog {...{ title, onClose }}>
          <p>{(error as Error).message}</p>
        </Dialog>,
      );
    }
  };
  const discard = (world: WorldSummary): void => {
    const run = (): unknown =>
      attempt(session.link.request("delete_world", { world: world.name }), () =>
        session.listWorlds(),
      );
    setDialog(
      <Dialog
        title={`Delete ${titleOf(world)}?`}
        onClose={onClose}
        action={{ label: "Delete", isGrave: true, run }}
      >
        <p>Its history and its share links go with it. This cannot be undone.</p>
      </Dialog>,
    );
  };
  const menuFor = (world: WorldSummary): MenuItem[] => [
    {
      label: "Copy",
      icon: "copy",
      run: () => create(`Copy ${titleOf(world)}`, world.name, { copy: world.name }),
    },
    { label: "Delete", icon: "trash", isGrave: true, run: () => discard(world) },
  ];
  return { dialog, create, upload, menuFor };
}

interface MakersProps {
  upload(file: File | undefined): Promise<void>;
  onNew(): void;
}

function Makers({ upload, onNew }: MakersProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <div className="makers">
      <ImportButton onWorld={upload} />
      <Button
        icon="upload"
        className="outlined"
        hint="Make a world from a file"
        onClick={() => picker.current?.click()}
      >
        Upload
      </Button>
      <Button icon="plus" className="primary" onClick={onNew}>
        New world
      </Button>
      <input
        ref={picker}
        type="file"
        accept=".json,.jsonc"
        hidden
        onChange={({ target }) => {
          void upload(target.files?.[0]);
          target.value = "";
        }}
      />
    </div>
  );
}

function Poster({ world, children }: { world: WorldSummary; children: ReactNode }): ReactNode {
  const { session } = useTools();
  const { name, title, about } = world;
  const [file, setFile] = useState<WorldFile | null>(null);
  useEffect(() => {
    session
      .fetch<WorldFile>(`worlds/${encodeURIComponent(name)}`)
      .then(setFile, () => setFile(null));
  }, [session, name]);
  return (
    <li className="tile">
      <div className="poster">{file && <Picture file={file} />}</div>
      <h2>
        <a href={addressOf(name)}>{titleOf(world)}</a>
        {title && <small>{name}</small>}
      </h2>
      {children}
      <p>{about}</p>
    </li>
  );
}
