import { MathUtils } from "three";

/** Chance keyed by a name, so that every browser dresses the set alike. */
export class Dice {
  private state = 0;

  constructor(name: string) {
    for (const letter of name) {
      this.state = Math.imul(this.state ^ (letter.codePointAt(0) ?? 0), 0x01000193);
    }
  }

  between(low: number, high: number): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    return MathUtils.lerp(low, high, MathUtils.seededRandom(this.state));
  }

  chance(probability: number): boolean {
    return this.between(0, 1) < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.between(0, items.length))];
  }
}
