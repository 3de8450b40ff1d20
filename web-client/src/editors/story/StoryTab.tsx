import "./story.css";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { isLive } from "walkon-client";
import { Button, Columns, Empty, Main, useEntryActions } from "../../controls";
import { type ArcEntry, namesOf } from "../../editing/format";
import { useTools } from "../../studio/context";
import {
  useCatalogue,
  useChosen,
  usePart,
  useSection,
  useSlice,
  useWorld,
} from "../../studio/hooks";
import { ArcBar, addArc } from "./ArcBar";
import { Banner } from "./Banner";
import { Board } from "./Board";
import { Casting } from "./casting";
import { Drawer } from "./Drawer";
import { Palette } from "./Palette";
import { scriptOf } from "./script";
import { useVerdict } from "./verdict";
import { Writer, WriterContext } from "./writer";

export function StoryTab(): ReactNode {
  const names = namesOf(useSection("arcs"));
  const chosen = useChosen(["arcs"]);
  const actions = useEntryActions();
  const { session } = useTools();
  // Settled when the tab opens, so that a colleague who plays another arc does not swap this one.
  const [lastPlayed] = useState(() => session.get().arcs.at(-1)?.name);
  const name = [chosen, lastPlayed].find((each) => each && names.includes(each)) ?? names.at(0);
  return (
    <div className="storyboard">
      {name === undefined ? (
        <Empty
          icon="book"
          title="No story yet"
          text="An arc is a story: events laid out in beats, and who plays them."
        >
          <Button icon="plus" className="primary" onClick={() => addArc(actions)}>
            New arc
          </Button>
        </Empty>
      ) : (
        <ArcEditor key={name} name={name} />
      )}
      {actions.dialog}
    </div>
  );
}

function ArcEditor({ name }: { name: string }): ReactNode {
  const tools = useTools();
  const catalogue = useCatalogue();
  const world = useWorld();
  const casting = useMemo(() => new Casting(catalogue, world), [catalogue, world]);
  const latest = useRef(casting);
  latest.current = casting;
  const [writer] = useState(() => new Writer(tools, name, latest));
  const arc = usePart<ArcEntry>(writer.path);
  const { verdict, isFresh } = useVerdict(name);
  /** The proposed steps that were turned down. Null while no proposal is wanted. */
  const [rejected, setRejected] = useState<readonly string[] | null>(null);

  // A run that has ended stays lit until the arc is edited.
  const lastRun = useSlice(tools.session, ({ arcs }) => arcs.findLast((run) => run.name === name));
  const isAway = useSlice(tools.session, (state) => state.isAway);
  const [lit, setLit] = useState<ArcEntry>();
  const isPlaying = lastRun !== undefined && isLive(lastRun);
  const source = JSON.stringify(arc);
  if (isPlaying && lit !== arc) {
    setLit(arc);
  }
  const run = isPlaying || JSON.stringify(lit) === source ? lastRun : undefined;
  const script = useMemo(
    () => scriptOf(arc ?? {}, casting, verdict, rejected, rejected ? undefined : run),
    [arc, casting, verdict, rejected, run],
  );
  return (
    <WriterContext value={writer}>
      <Columns>
        <Palette casting={casting} />
        <Main>
          <ArcBar
            isPlaying={isPlaying && !isAway}
            script={script}
            onFill={() => setRejected(rejected ? null : [])}
            onPlay={() => {
              setRejected(null);
              setLit(arc);
            }}
          />
          <Banner
            {...{ script, isFresh }}
            onClose={() => (rejected ? setRejected(null) : setLit(undefined))}
          />
          <Board
            {...{ script, isFresh }}
            onReject={(step) => setRejected([...(rejected ?? []), step])}
          />
          <Drawer script={script} />
        </Main>
      </Columns>
    </WriterContext>
  );
}
