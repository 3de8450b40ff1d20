import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { Button, Empty, Fault, Icon, RenameDialog } from "../../controls";
import { listOf } from "../../editing/format";
import { pointerOf } from "../../editing/json";
import { useTools } from "../../studio/context";
import { useSlice } from "../../studio/hooks";
import { Cursors } from "../../together/Cursors";
import { CastStrip } from "./CastStrip";
import { Diagram } from "./Diagram";
import { useDropping } from "./dragging";
import { useFollowing } from "./following";
import { pressOnBoard } from "./keys";
import { layOut } from "./layout";
import { nextBeatOf } from "./order";
import { flawsAt, type Script } from "./script";
import { Threads } from "./Threads";
import { useWriter } from "./writer";

const REMARK_MS = 8000;

interface BoardProps {
  script: Script;
  /** Whether the planner has seen the last edit. Tests wait for it, as its warnings move the cards. */
  isFresh: boolean;
  onReject(step: string): void;
}

/** The diagram on a page that scrolls, with its cast above and its goal below. */
export function Board({ script, isFresh, onReject }: BoardProps): ReactNode {
  const { company } = useTools();
  const writer = useWriter();
  const page = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [heights, setHeights] = useState<ReadonlyMap<string, number>>(new Map());
  const layout = useMemo(() => layOut(script.arc, width, heights), [script, width, heights]);
  const nextBeat = nextBeatOf(script.arc);
  const surface = pointerOf(writer.path);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
    observer.observe(page.current as Element);
    return () => observer.disconnect();
  }, []);

  useFollowing(page, script, layout);

  const cornerOf = (): DOMRect => (page.current as Element).getBoundingClientRect();
  const [aimedAt, handlers] = useDropping(writer, (clientY) => {
    const band = layout.bands.find(({ y, height }) => clientY - cornerOf().top < y + height);
    return band ? band.beat : nextBeat;
  });
  return (
    <section
      className="board"
      aria-label="Story diagram"
      data-is-fresh={isFresh}
      {...handlers}
      onKeyDown={(event) => pressOnBoard(writer, layout, event)}
    >
      <CastStrip script={script} />
      <div className="pages" tabIndex={-1}>
        <div
          ref={page}
          className="page"
          onPointerMove={({ clientX, clientY }) => {
            const { left, top } = cornerOf();
            company.point({ on: surface, at: [clientX - left, clientY - top] });
          }}
          onPointerLeave={() => company.point(null)}
        >
          {width > 0 && layout.bands.length > 0 && (
            <Diagram
              {...{ script, layout, width, heights, aimedAt, onReject }}
              onMeasure={setHeights}
            />
          )}
          {layout.bands.length === 0 && (
            <Empty
              icon="bolt"
              title="Drag an event here"
              text="Then drag someone onto it, to play it. Each row is a beat, and starts when the one above is over. Or set a goal, and let the planner fill in the rest."
            />
          )}
          <div className="next-beat" data-aimed={aimedAt === nextBeat}>
            <Button icon="plus" onClick={() => writer.insertBeat(nextBeat)}>
              Add a beat
            </Button>
            <small>or drop an event here</small>
          </div>
          <Goal script={script} />
          <Cursors on={surface} toPixels={(at) => at} />
        </div>
      </div>
      <Threads script={script} />
      <Remarks />
      <Renaming />
    </section>
  );
}

function Goal({ script }: { script: Script }): ReactNode {
  const { bench } = useTools();
  const writer = useWriter();
  const lines = listOf(script.arc.goal);
  const open = (): void => {
    const path = [...writer.path, "goal"];
    bench.select(path);
    writer.set({ wantsFocus: path });
  };
  return (
    <div className="goal">
      <Button icon="flag" onClick={open}>
        {lines.length > 0 ? "Goal" : "Set a goal"}
        {lines.length > 0 && <code>{lines.join(", ")}</code>}
      </Button>
      {flawsAt(script, null).map((why) => (
        <Fault key={why} text={why} isWarning />
      ))}
    </div>
  );
}

function Remarks(): ReactNode {
  const writer = useWriter();
  const remark = useSlice(writer, (state) => state.remark);
  useEffect(() => {
    const timer = remark ? setTimeout(() => writer.remark(undefined), REMARK_MS) : undefined;
    return () => clearTimeout(timer);
  }, [remark, writer]);
  return (
    remark && (
      <p key={remark.text} className="remark" role={remark.isRefusal ? "alert" : "status"}>
        {remark.isRefusal && <Icon name="warning" />}
        {remark.text}
      </p>
    )
  );
}

function Renaming(): ReactNode {
  const writer = useWriter();
  const step = useSlice(writer, (state) => state.renaming);
  return (
    step !== null && (
      <RenameDialog
        path={writer.pathOf(step)}
        isTaken={(name) => writer.steps.has(name)}
        onClose={() => writer.set({ renaming: null })}
      />
    )
  );
}
