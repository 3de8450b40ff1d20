import { type ReactNode, useEffect } from "react";
import type { LinkedFile } from "walkon-client";
import { Button } from "../controls/Button";
import { Reason } from "../controls/Reason";
import { set } from "../editing/changes";
import { pathOf } from "../editing/json";
import { placeInWords } from "../editing/wording";
import { useTools } from "../studio/context";
import { useSlice } from "../studio/hooks";

const MAX_QUOTED_LENGTH = 120;

/** While the daemon is out of reach, of this page or of its relay. */
export function Offline(): ReactNode {
  const { draft, session } = useTools();
  const isOwnerLost = useSlice(session, (state) => state.isOwnerLost);
  const count = useSlice(draft, ({ letters }) => letters.length);
  const areKept = useSlice(draft, (state) => state.areKept);
  const mayEdit = useSlice(draft, ({ document }) => document !== null);
  useEffect(() => {
    const hold = (event: Event): unknown => areKept || count === 0 || event.preventDefault();
    addEventListener("beforeunload", hold);
    return () => removeEventListener("beforeunload", hold);
  }, [areKept, count]);
  const trouble = isOwnerLost
    ? "The relay has lost the daemon that runs this world."
    : "The daemon is not answering.";
  const changes = count === 1 ? "1 change is" : `${count} changes are`;
  const where = areKept ? "in this browser" : "only while this page stays open";
  return (
    <div className="panel">
      <p className="trouble">{trouble} Trying again…</p>
      {count > 0 && <p>{`${changes} kept ${where}, to be sent when it is back.`}</p>}
      {count === 0 && mayEdit && <p>You can go on editing offline.</p>}
    </div>
  );
}

/** How the world and its linked file disagree. */
export function FileTrouble({
  file: { name, faults, conflicts },
}: {
  file: LinkedFile;
}): ReactNode {
  const { session, draft } = useTools();
  const [fault] = faults;
  const [conflict] = conflicts;
  const settle = async (side: "world" | "file"): Promise<void> => {
    const { pointer, kept } = conflict;
    if (side === kept || !(await draft.edit(set(pathOf(pointer), conflict[side])))) {
      session.send("resolve", { path: pointer });
    }
  };
  return (
    <>
      {fault && (
        <div className="panel">
          <p className="trouble">
            {name} is out of step{fault.line && ` at line ${fault.line}`}:{" "}
            <Reason text={fault.message} />
          </p>
          <p>The world runs on, and its edits are stored.</p>
        </div>
      )}
      {conflict && (
        <section className="panel conflict" aria-label="Conflict">
          <p className="trouble">
            {name} and an author disagree about {placeInWords(conflict.pointer)}.
          </p>
          <code>{quote(conflict.world)}</code>
          <Button className="outlined" onClick={() => settle("world")}>
            Keep the author’s
          </Button>
          <code>{quote(conflict.file)}</code>
          <Button className="outlined" onClick={() => settle("file")}>
            Use the file’s
          </Button>
          <small>
            The {conflict.kept === "file" ? "file’s" : "author’s"} stands for now, and the other is
            kept in {conflict.copy}.
            {conflicts.length > 1 && ` After this, ${conflicts.length - 1} more to settle.`}
          </small>
        </section>
      )}
    </>
  );
}

function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? "(deleted)";
  return text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text;
}
