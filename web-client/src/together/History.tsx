import { type ReactNode, useEffect, useState } from "react";
import type { Revision, Version } from "walkon-client";
import { saveFile } from "../common/files";
import {
  Button,
  Dialog,
  Fault,
  MenuButton,
  type MenuItem,
  NameDialog,
  Progress,
} from "../controls";
import { refusalFor } from "../editing/wording";
import { useTools } from "../studio/context";
import { useSlice, useWorld } from "../studio/hooks";
import { summarize } from "./summary";

const PAGE = 50;
/** The most that the daemon gives at once. */
const MAX_LISTED = 1000;

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Every revision, and those that have names, to go back to. */
export function History({ onClose }: { onClose(): void }): ReactNode {
  const { session, draft } = useTools();
  const latest = useSlice(draft, ({ rev }) => rev);
  const [query, setQuery] = useState({ count: PAGE });
  const [past, setPast] = useState<{ edits: Revision[]; versions: Version[] } | null>(null);
  const [fault, setFault] = useState<string>();
  const [naming, setNaming] = useState<number | null>(null);
  const refresh = (): void => setQuery({ ...query });
  const complain = (error: Error): void => setFault(refusalFor(error).message);

  useEffect(() => {
    Promise.all([
      session.link.request("history", { ...query, before: latest + 1 }),
      session.link.request("versions"),
    ]).then(
      ([{ edits }, { versions }]) => setPast({ edits, versions }),
      (error: Error) => setFault(error.message),
    );
  }, [session, query, latest]);

  const row = (rev: number, title: string, note: string, extra: MenuItem): ReactNode => (
    <RevisionRow key={`${rev} ${title}`} {...{ rev, title, note, extra }} onFault={setFault} />
  );
  const forgetItem = ({ name }: Version): MenuItem => ({
    label: "Forget the name",
    icon: "trash",
    run: () => session.link.request("delete_version", { version: name }).then(refresh, complain),
  });
  const nameItem = (rev: number): MenuItem => ({
    label: "Name this version",
    icon: "flag",
    run: () => setNaming(rev),
  });
  const isWhole = (past?.edits.at(-1)?.rev ?? 1) === 1;

  return (
    <>
      <Dialog title="History" className="history" onClose={onClose}>
        {fault && <Fault text={fault} />}
        {!past && !fault && <Progress label="Reading the history…" />}
        {past && (
          <>
            <div className="heading">
              <h3>Named versions</h3>
              <Button icon="flag" className="outlined" onClick={() => setNaming(latest)}>
                Name this version
              </Button>
            </div>
            {past.versions.length === 0 && (
              <small>Name a version that you may want to come back to.</small>
            )}
            <ul aria-label="Named versions">
              {past.versions.map((version) =>
                row(version.rev, version.name, byline(version), forgetItem(version)),
              )}
            </ul>
            <h3>Every change</h3>
            <small>Restoring is a change like any other, so it can be undone.</small>
            <ul aria-label="Changes">
              {past.edits.map((edit) =>
                row(edit.rev, summarize(edit), byline(edit), nameItem(edit.rev)),
              )}
              {isWhole && row(0, "The world as it began", "revision 0", nameItem(0))}
            </ul>
            {!isWhole && query.count < MAX_LISTED && (
              <Button
                className="outlined"
                onClick={() => setQuery({ count: Math.min(query.count * 2, MAX_LISTED) })}
              >
                Show older changes
              </Button>
            )}
          </>
        )}
      </Dialog>
      {naming !== null && (
        <NameDialog
          title={`Name revision ${naming}`}
          verb="Save"
          initial=""
          onName={(version) =>
            session.link.request("save_version", { version, rev: naming }).then(refresh, refusalFor)
          }
          onClose={() => setNaming(null)}
        />
      )}
    </>
  );
}

function byline({ rev, author, time }: Version | Revision): string {
  return `${author} · ${WHEN.format(time)} · revision ${rev}`;
}

interface RowProps {
  rev: number;
  title: string;
  note: string;
  /** The last item of its menu. */
  extra: MenuItem;
  onFault(message: string | undefined): void;
}

function RevisionRow({ rev, title, note, extra, onFault }: RowProps): ReactNode {
  const { session, draft } = useTools();
  const world = useWorld().scene.name;
  const isLatest = useSlice(draft, (state) => state.rev === rev);
  const restore = async (): Promise<void> => {
    const refusal = await draft.revise("restore", { rev });
    onFault(refusal?.message);
    Object.assign(refusal ?? {}, { isShown: true });
  };
  const download = (): unknown =>
    session.link.request("download", { rev }).then(
      ({ text }) => saveFile(`${world}-${rev}.json`, text),
      (error: Error) => onFault(refusalFor(error).message),
    );
  return (
    <li>
      <div>
        <p>{title}</p>
        <small>{note}</small>
      </div>
      {isLatest ? (
        <span className="chip">Now</span>
      ) : (
        <Button className="outlined" hint="Make the world as it was then" onClick={restore}>
          Restore
        </Button>
      )}
      <MenuButton
        label={`More for revision ${rev}`}
        items={[{ label: "Download", icon: "download", run: download }, extra]}
      />
    </li>
  );
}
