import type { ReactNode } from "react";
import type { RehearsalReport, Spread } from "walkon-client";
import { counted } from "../../../common/words";
import { Button } from "../../../controls";
import { Reason } from "../../../controls/Reason";
import type { Steps } from "../order";
import { labelOf, retold } from "../words";
import { Histogram, inSeconds, rangeInWords, SpreadBar } from "./Spreads";

const SEEDS_OFFERED = 8;

interface FindingsProps {
  report: RehearsalReport;
  steps: Steps;
  onSeed(seed: number): void;
}

export function Findings({ report, steps, onSeed }: FindingsProps): ReactNode {
  const { done, failed, seconds, histogram, causes, beats, pins } = report;
  const total = done + failed.length;
  return (
    <>
      <p className="verdict" data-is-clean={failed.length === 0} role="status">
        Finished on {done} of {counted(total, "seed")}
        {seconds && <small>, usually in {inSeconds(seconds.median)}</small>}
      </p>
      {causes.length > 0 && (
        <section aria-label="Failures">
          <h3>Failures</h3>
          {causes.map((cause) => (
            <Cause key={cause.why} {...{ cause, steps, onSeed }} />
          ))}
        </section>
      )}
      {seconds && histogram && (
        <section aria-label="Length">
          <h3>Length</h3>
          <Histogram {...{ histogram, seconds }} />
        </section>
      )}
      {beats.length > 0 && <Beats beats={beats} total={total} />}
      {pins.length > 0 && (
        <section aria-label="Pinned steps">
          <h3>Pinned steps</h3>
          {pins.map((pin) => (
            <p key={pin.step} className="pin-times" data-is-late={pin.late > 0}>
              <span>{`${labelOf(steps, pin.step)}, at ${pin.at} s`}</span>
              <span>{punctualityOf(pin)}</span>
            </p>
          ))}
        </section>
      )}
    </>
  );
}

function punctualityOf({ started, late, seconds }: RehearsalReport["pins"][number]): string {
  if (seconds) {
    return `late on ${late} of ${started}, by ${rangeInWords(seconds)}`;
  }
  return started > 0 ? "always on time" : "never started";
}

function Cause(
  props: Omit<FindingsProps, "report"> & { cause: RehearsalReport["causes"][0] },
): ReactNode {
  const { why, seeds } = props.cause;
  return (
    <div className="cause">
      <b>{seeds.length}×</b>
      <p>
        <Reason text={retold(props.steps, why)} />
      </p>
      <div>
        {seeds.slice(0, SEEDS_OFFERED).map(({ seed, t }) => (
          <Button
            key={seed}
            icon="play"
            className="outlined"
            hint={`Reset the world and play this seed. It fails ${inSeconds(t)} in`}
            onClick={() => props.onSeed(seed)}
          >
            Seed {seed}
          </Button>
        ))}
        {seeds.length > SEEDS_OFFERED && <small>and {seeds.length - SEEDS_OFFERED} more</small>}
      </div>
    </div>
  );
}

function Beats({ beats, total }: { beats: RehearsalReport["beats"]; total: number }): ReactNode {
  const longest = Math.max(...beats.map(({ seconds }) => seconds?.max ?? 0));
  const inWords = (seconds: Spread, done: number): string =>
    rangeInWords(seconds) + (done < total ? `, on ${done}` : "");
  return (
    <section aria-label="Beats">
      <h3>When each beat is over</h3>
      {beats.map(({ beat, title, done, seconds }) => (
        <p key={beat} className="beat-times">
          <span>{title ? `${beat} ${title}` : `Beat ${beat}`}</span>
          <SpreadBar {...{ seconds, longest }} />
          <small>{seconds ? inWords(seconds, done) : "never"}</small>
        </p>
      ))}
    </section>
  );
}
