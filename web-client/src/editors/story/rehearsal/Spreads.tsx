// Times that differ from seed to seed, in words and as small charts.
import type { ReactNode } from "react";
import type { RehearsalReport, Spread } from "walkon-client";
import { counted } from "../../../common/words";

export function inSeconds(seconds: number): string {
  return `${seconds.toFixed(1)} s`;
}

export function rangeInWords({ min, max }: Pick<Spread, "min" | "max">): string {
  return inSeconds(min) === inSeconds(max) ? inSeconds(max) : `${min.toFixed(1)}–${inSeconds(max)}`;
}

function percent(share: number): string {
  return `${100 * share}%`;
}

interface HistogramProps {
  histogram: NonNullable<RehearsalReport["histogram"]>;
  seconds: Spread;
}

export function Histogram({ histogram, seconds }: HistogramProps): ReactNode {
  const { from, width, counts } = histogram;
  if (counts.length === 1) {
    return <p>Always {inSeconds(from)}</p>;
  }
  const bars = counts.map((count, index) => ({
    count,
    min: from + index * width,
    max: from + (index + 1) * width,
  }));
  return (
    <figure className="histogram">
      <div aria-hidden="true">
        {bars.map((bar) => (
          <i
            key={bar.min}
            title={`${rangeInWords(bar)}: ${counted(bar.count, "seed")}`}
            style={{ height: percent(bar.count / Math.max(...counts)) }}
          />
        ))}
      </div>
      <figcaption>
        <small>{inSeconds(seconds.min)}</small>
        <small>8 in 10 take {rangeInWords({ min: seconds.p10, max: seconds.p90 })}</small>
        <small>{inSeconds(seconds.max)}</small>
      </figcaption>
    </figure>
  );
}

/** From the least to the most, with a mark at the median, on a scale from 0 to `longest`. */
export function SpreadBar({ seconds, longest }: { seconds?: Spread; longest: number }): ReactNode {
  const span = (from: number, to: number) => ({
    left: percent(from / longest),
    width: percent((to - from) / longest),
  });
  return (
    <span className="spread" aria-hidden="true">
      {seconds && <i style={span(seconds.min, seconds.max)} />}
      {seconds && <b style={span(seconds.median, seconds.median)} />}
    </span>
  );
}
