/** Numbered things that each fade away while they are hidden, and come back when they are not. */
export class Fades {
  /** From 0 to 1, for those that are at least partly away. */
  private readonly absences = new Map<number, number>();

  /** `show` is told of each change. */
  constructor(
    private readonly seconds: number,
    private readonly show: (id: number, absence: number) => void,
  ) {}

  /** Returns whether anything changed. */
  advance(hidden: ReadonlySet<number>, elapsed: number): boolean {
    const step = elapsed / this.seconds;
    let hasChanged = false;
    for (const id of new Set([...hidden, ...this.absences.keys()])) {
      const was = this.absences.get(id) ?? 0;
      const now = hidden.has(id) ? Math.min(was + step, 1) : Math.max(was - step, 0);
      this.absences.set(id, now);
      if (now === 0) {
        this.absences.delete(id);
      }
      if (now !== was) {
        this.show(id, now);
        hasChanged = true;
      }
    }
    return hasChanged;
  }
}
