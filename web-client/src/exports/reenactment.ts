import type { Take } from "walkon-client";
import type { Detail } from "../figures/detail";
import { Screening } from "../reel/screening";
import { Tableau } from "../stage/tableau";

/** A take, staged out of sight: with no overlays, and apart from what the studio has on view. */
export class Reenactment {
  readonly screening: Screening;
  private staged: Tableau;

  constructor(
    take: Take,
    hidden: Iterable<string>,
    tick: number,
    private readonly detail?: Detail,
  ) {
    this.screening = new Screening(take, hidden);
    this.screening.seek(tick);
    this.staged = new Tableau(this.screening.world, null, detail);
  }

  /** Puts the poses at a time. The tableau is another one wherever the world was edited. */
  moveTo(tick: number): Tableau {
    const { screening, staged: earlier } = this;
    screening.seek(tick);
    if (earlier.world !== screening.world) {
      this.staged = new Tableau(screening.world, earlier, this.detail);
      earlier.dispose();
    }
    this.staged.poses.sample(screening.world.playback.advance());
    return this.staged;
  }

  dispose(): void {
    this.staged.dispose();
  }
}
