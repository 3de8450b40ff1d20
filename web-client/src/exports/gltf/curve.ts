/**
 * Samples of a vector over time, thinned as they come. Straight lines between the keys that it
 * keeps pass within a tolerance of every sample, in each component.
 */
export class Curve {
  private readonly times: number[] = [];
  private readonly values: number[] = [];
  /** The slopes from the last key that pass near enough to all the samples since. */
  private readonly leastSlopes: Float64Array;
  private readonly mostSlopes: Float64Array;
  private readonly latest: Float64Array;
  private latestTime = 0;

  constructor(
    private readonly size: number,
    private readonly tolerance: number,
  ) {
    this.leastSlopes = new Float64Array(size);
    this.mostSlopes = new Float64Array(size);
    this.latest = new Float64Array(size);
  }

  /** Each must be later than the last. */
  add(time: number, sample: readonly number[]): void {
    const isFirst = this.times.length === 0;
    if (!isFirst && !this.reaches(time, sample)) {
      this.keepLatest();
    }
    this.latest.set(sample);
    this.latestTime = time;
    if (isFirst) {
      this.keepLatest();
    } else {
      this.narrow();
    }
  }

  /** A curve that never moves has one key. */
  finish(): { times: number[]; values: number[] } {
    const { times, values, tolerance } = this;
    if (times.length > 1 || this.latest.some((end, at) => Math.abs(end - values[at]) > tolerance)) {
      this.keepLatest();
    }
    return { times, values };
  }

  private reaches(time: number, sample: readonly number[]): boolean {
    const { times, values, size } = this;
    const elapsed = time - times[times.length - 1];
    for (let at = 0; at < size; at++) {
      const slope = (sample[at] - values[values.length - size + at]) / elapsed;
      if (slope < this.leastSlopes[at] || slope > this.mostSlopes[at]) {
        return false;
      }
    }
    return true;
  }

  private narrow(): void {
    const { times, values, size, tolerance, leastSlopes, mostSlopes } = this;
    const elapsed = this.latestTime - times[times.length - 1];
    for (let at = 0; at < size; at++) {
      const rise = this.latest[at] - values[values.length - size + at];
      leastSlopes[at] = Math.max(leastSlopes[at], (rise - tolerance) / elapsed);
      mostSlopes[at] = Math.min(mostSlopes[at], (rise + tolerance) / elapsed);
    }
  }

  private keepLatest(): void {
    this.times.push(this.latestTime);
    this.values.push(...this.latest);
    this.leastSlopes.fill(-Infinity);
    this.mostSlopes.fill(Infinity);
  }
}
