/** A stretch of time, in ticks. */
export interface Range {
  from: number;
  to: number;
}
