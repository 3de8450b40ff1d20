import "./together.css";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "../controls";
import { Avatar } from "../controls/Onlookers";
import { pathOf } from "../editing/json";
import type { Colleague } from "../studio/company";
import { useTools } from "../studio/context";
import { useSlice } from "../studio/hooks";
import { History } from "./History";
import { Profile } from "./Profile";
import { summarize } from "./summary";

const FACES_SHOWN = 5;

/** The part of an author's bar that is about changes, and who makes them. */
export function Together(): ReactNode {
  const { session, draft, bench, company } = useTools();
  const colleagues = useSlice(company, (state) => state.colleagues);
  const player = useSlice(session, (state) => state.playerNumber);
  const name = useSlice(session, ({ you }) => you?.name ?? "You");
  const own = useSlice(draft, (state) => state.latestOwn);
  const [dialog, setDialog] = useState<"history" | "profile" | null>(null);
  const onClose = (): void => setDialog(null);

  useEffect(() => {
    // What an undo changes may be out of sight, in another editor.
    if (own?.kind === "undo" || own?.kind === "redo") {
      session.inform(summarize(own));
    }
  }, [session, own]);

  const joinIn = ({ tab, selection }: Colleague): void => {
    bench.select(...selection.map(pathOf));
    bench.set({ tab });
  };
  return (
    <>
      <Saving />
      <Button icon="undo" hint="Undo" shortcut="Ctrl+Z" onClick={() => draft.undo()} />
      <Button
        icon="redo"
        hint="Redo"
        shortcut="Ctrl+Shift+Z"
        className="roomy"
        onClick={() => draft.redo()}
      />
      <Button icon="clock" hint="History" onClick={() => setDialog("history")} />
      <ul className="faces" aria-label="Authors here">
        {colleagues.slice(0, FACES_SHOWN).map((colleague) => (
          <li key={colleague.player} className="roomy">
            <Button aria-label={`Go to ${colleague.name}`} onClick={() => joinIn(colleague)}>
              <Avatar {...colleague} />
            </Button>
          </li>
        ))}
        {colleagues.length > FACES_SHOWN && (
          <li className="chip roomy">+{colleagues.length - FACES_SHOWN}</li>
        )}
        <li>
          <Button aria-label="Your profile" onClick={() => setDialog("profile")}>
            <Avatar {...{ name, player }} />
          </Button>
        </li>
      </ul>
      {dialog === "history" && <History onClose={onClose} />}
      {dialog === "profile" && <Profile {...{ name, onClose }} />}
    </>
  );
}

function Saving(): ReactNode {
  const { session, draft } = useTools();
  const isLive = useSlice(session, ({ phase }) => phase === "live");
  const count = useSlice(draft, ({ letters }) => letters.length);
  const hasEdited = useSlice(draft, ({ latestOwn }) => latestOwn !== null);
  const online = count > 0 ? "Saving…" : hasEdited ? "Saved" : "";
  return (
    <output className="saving roomy" aria-label="Your edits" data-offline={!isLive}>
      {isLive ? online : count > 0 ? `Offline · ${count} unsent` : "Offline"}
    </output>
  );
}
