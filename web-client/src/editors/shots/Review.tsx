import { Fragment, type ReactNode, useMemo } from "react";
import { titleOf } from "walkon-client";
import { counted } from "../../common/words";
import { Button, Icon, Scroll, Spacer, Toolbar } from "../../controls";
import { rove } from "../../controls/roving";
import type { WorldFile } from "../../editing/format";
import { cutAt } from "../../shots/cuts";
import { useTools } from "../../studio/context";
import type { Proposal } from "../../studio/cutting";
import { useSlice } from "../../studio/hooks";
import { useTimecode } from "../../studio/playhead";

/** A proposal, to go through shot by shot before it is taken or left. */
export function Review({ proposal }: { proposal: Proposal }): ReactNode {
  const { draft, cutting, reel } = useTools();
  const world = useSlice(draft, ({ document }) => document as WorldFile);
  const listed = useSlice(cutting, ({ coverage }) => coverage.shots);
  const cuts = useSlice(cutting, (state) => state.cuts);
  const onScreen = useSlice(reel.playhead, ({ tick }) => cutAt(cuts, tick)?.shot.name);
  const { changes, replacedCount, shots } = useMemo(
    () => proposal.listFor(world),
    [proposal, world],
  );
  const write = useTimecode();
  const arc = world.arcs?.[proposal.arc];
  const close = (): void => cutting.set({ proposal: null });
  const accept = (): void => {
    close();
    void draft.edit(...changes).then((refusal) => refusal && cutting.set({ proposal }));
  };
  const show = (tick: number): void => {
    proposal.showRecording();
    cutting.lookThrough(null);
    reel.seek(tick);
  };
  const rows = [...shots];
  return (
    <>
      <Toolbar label="Proposal">
        <h2>
          {counted(shots.size, "shot")} proposed for {arc?.title ?? proposal.arc}
        </h2>
        <Spacer />
        <Button onClick={close}>Discard</Button>
        <Button icon="check" className="primary" onClick={accept}>
          Accept
        </Button>
      </Toolbar>
      <small className="shots-note">
        Choose a shot to see it, or play the recording.
        {replacedCount > 0 &&
          ` Accepting replaces this arc’s ${counted(replacedCount, "shot")}, and the cameras that only they use.`}
      </small>
      <Scroll>
        <ol
          className="proposed"
          aria-label="Proposed shots"
          onKeyDown={(event) => rove(event, ".choice", "column")?.click()}
        >
          {rows.map(([name, { tick, beat, camera, clear }], index) => (
            <Fragment key={name}>
              {beat !== undefined && beat !== rows[index - 1]?.[1].beat && (
                <li>
                  <h3>{[`Beat ${beat}`, arc?.beats?.[beat]].filter(Boolean).join(" · ")}</h3>
                </li>
              )}
              <li className="list-row" data-chosen={name === onScreen}>
                <button
                  type="button"
                  className="choice"
                  aria-current={name === onScreen}
                  onClick={() => show(tick)}
                >
                  <time>{write(tick, 0)}</time>
                  <span>{titleOf(listed.find((shot) => shot.name === name) ?? { name })}</span>
                  <small>
                    {clear < 1 &&
                      `A face is hidden ${Math.ceil((1 - clear) * 100)}% of the time · `}
                    {camera.from.lens} mm
                  </small>
                  {clear < 1 && <Icon name="warning" />}
                </button>
              </li>
            </Fragment>
          ))}
        </ol>
      </Scroll>
    </>
  );
}
