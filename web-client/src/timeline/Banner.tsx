import { type ReactNode, useState } from "react";
import { Button, Icon } from "../controls";
import { ActionButton } from "../controls/ActionButton";
import { timecode } from "../reel/times";
import { ACTIONS } from "../studio/actions";
import { useRole, useTools } from "../studio/context";
import { useSlice } from "../studio/hooks";
import { usePlayhead, useReel, useTickSeconds } from "../studio/playhead";
import { ReplayButton } from "./Replay";
import { TakeBanner } from "./takes/TakeBanner";

/** Over the picture, whenever that is not the live world. */
export function Banner(): ReactNode {
  const { mode, take } = useReel();
  return (
    mode !== "live" && (
      <section className="panel away" aria-label="Not live" data-mode={mode}>
        {take ? <TakeBanner notes={take} /> : <PastBanner />}
        <ActionButton action={ACTIONS.live} className="primary">
          Back to live
        </ActionButton>
      </section>
    )
  );
}

function PastBanner(): ReactNode {
  const { reel, draft } = useTools();
  const { epoch, branches } = useReel();
  const isAuthor = useRole("author");
  const rev = useSlice(draft, (state) => state.rev);
  const [firstRev] = useState(rev);
  const isEdited = rev !== firstRev;
  return (
    <>
      <h2>
        <Icon name="clock" />
        <span>{reel.isOnLiveBranch ? "In the past" : `In branch ${epoch}`}</span>
        {isEdited ? (
          <small>Replay to see the edit</small>
        ) : reel.isOnLiveBranch ? (
          <Lag />
        ) : (
          <small>Live is branch {branches.at(-1)?.epoch}</small>
        )}
      </h2>
      {isAuthor && (
        <>
          <Button
            icon="branch"
            hint="Everyone’s live world goes on from this moment, as a new branch"
            onClick={() => reel.resumeFrom({ epoch, tick: reel.tick })}
          >
            Resume from here
          </Button>
          <ReplayButton className={isEdited ? "outlined" : undefined} />
        </>
      )}
    </>
  );
}

function Lag(): ReactNode {
  const { tick, last } = usePlayhead();
  const seconds = (last - tick) * useTickSeconds();
  return seconds >= 1 && <small>{timecode(seconds)} ago</small>;
}
