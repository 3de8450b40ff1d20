import "./theme.css";
import "./panels.css";
import "./frame.css";
import { type ReactNode, useEffect } from "react";
import { hasRole } from "../connection/roles";
import { MapDrop } from "../maps/MapImport";
import { addressOf } from "../reel/links";
import type { Stage } from "../stage/stage";
import { StartPage } from "../start/StartPage";
import { handleKey } from "../studio/actions";
import { useTools } from "../studio/context";
import { useSlice } from "../studio/hooks";
import { Timeline } from "../timeline/Timeline";
import { AuthorBar } from "./AuthorBar";
import { OnStage } from "./OnStage";
import { Pane } from "./Pane";
import { isInWorld, Panels } from "./Panels";

export function App({ stage }: { stage: Stage | null }): ReactNode {
  const tools = useTools();
  const { session, view, bench, reel } = tools;
  const take = useSlice(reel, (state) => (state.opening ?? state.take)?.take);
  const tab = useSlice(bench, (state) => state.tab);
  const name = useSlice(session, ({ liveWorld }) => liveWorld?.scene.name);
  const showsPanels = useSlice(view, (state) => state.showsPanels);
  const mayEdit = useSlice(
    session,
    ({ you, phase }) => hasRole(you, "author") && phase !== "refused",
  );
  const isChoosing = useSlice(session, (state) => state.isChoosing);
  const isJoined = useSlice(session, isInWorld);
  const hasEditors = mayEdit && name !== undefined && showsPanels;

  useEffect(() => {
    const listener = (event: KeyboardEvent): unknown => isChoosing || handleKey(tools, event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, [tools, isChoosing]);

  useEffect(() => {
    if (name !== undefined) {
      history.replaceState(null, "", addressOf(name, mayEdit ? tab : null, take));
    }
  }, [name, tab, mayEdit, take]);

  if (isChoosing) {
    return <StartPage />;
  }
  return (
    <>
      {hasEditors && <AuthorBar tab={tab} />}
      {hasEditors && <Pane tab={tab} />}
      {hasEditors && <MapDrop />}
      <div className="view">
        {hasEditors && stage && <OnStage stage={stage} />}
        <Panels stage={stage} hasBar={hasEditors} isEditing={hasEditors && tab !== null} />
      </div>
      {isJoined && showsPanels && <Timeline />}
    </>
  );
}
