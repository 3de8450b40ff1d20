import type { ReactNode } from "react";
import { pixelOf } from "../reel/scale";
import { titleOfMark } from "../reel/spans";
import { roundInterval, timecode } from "../reel/times";
import { usePlayhead, useReel, useTickSeconds, useTimecode } from "../studio/playhead";
import { useZoom } from "./zoom";

const MIN_LABEL_PIXELS = 58;
/** Of an interval: a label that has less before the end would be cut off. */
const LABEL_SHARE = 0.4;

export function Graduations(): ReactNode {
  const { scale } = useZoom();
  const tickSeconds = useTickSeconds();
  const [start, end] = [scale.from * tickSeconds, scale.to * tickSeconds];
  const interval = roundInterval(((end - start) * MIN_LABEL_PIXELS) / scale.width);
  const first = Math.ceil(start / interval);
  const count = Math.floor(end / interval - LABEL_SHARE) - first + 1;
  return Array.from({ length: count }, (_, index) => (first + index) * interval).map((seconds) => (
    <i
      key={seconds}
      className="graduation"
      style={{ left: pixelOf(scale, seconds / tickSeconds) }}
      data-title={timecode(seconds, interval < 1 ? 2 : 0)}
    />
  ));
}

/** Over the ruler and the lanes: the marked range, what has yet to happen, and the playhead. */
export function Needle(): ReactNode {
  const { scale } = useZoom();
  const write = useTimecode();
  const { tick, last } = usePlayhead();
  const { first, range, marks } = useReel();
  const at = (each: number): number => Math.round(pixelOf(scale, each));
  const clipped = (each: number): number => Math.min(Math.max(at(each), -4), scale.width + 4);
  const mark = marks.findLast(
    ({ from, to }) => from <= tick && (tick < (to ?? Infinity) || from === tick),
  );
  return (
    <div
      className="needle"
      role="slider"
      tabIndex={0}
      aria-label="Playhead"
      aria-valuemin={first}
      aria-valuemax={last}
      aria-valuenow={tick}
      aria-valuetext={mark ? `${write(tick)}, ${titleOfMark(mark)}` : write(tick)}
    >
      <i className="future" style={{ left: Math.max(at(last), 0) }} />
      {range && (
        <i
          className="marked"
          style={{ left: clipped(range.from), width: clipped(range.to) - clipped(range.from) }}
        />
      )}
      {tick >= scale.from && tick <= scale.to && (
        <i className="playhead" style={{ left: at(tick) }} />
      )}
    </div>
  );
}
