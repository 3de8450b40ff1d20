/** The people of a world, each drawn in as much detail as their size deserves. See docs/figures.md. */
import { type Camera, Group, type Object3D } from "three";
import { type Detail, LIVE_DETAIL } from "./detail";
import type { FigureInput, Person } from "./input";
import { chooseTints } from "./looks";
import { RIG_HEIGHT_M } from "./rig";
import { Sprites, TINT_COUNT } from "./sprites";
import { Troupe } from "./troupe";
import { View } from "./view";

export type { FigureInput, FigureLook } from "./input";
export { chooseTints } from "./looks";
export { createProp, isProp } from "./props";
export { Sprites } from "./sprites";

/** Spare slots let those at the edge of the picture come and go without being made anew. */
const SLOTS_PER_ARTICULATED = 2;
/** Sizes are ranked on a scale whose steps are this many to a doubling. */
const RANKS_PER_DOUBLING = 16;
const RANK_COUNT = 128;
const SPRITE = 0;
const UNSEEN = -1;
const UNTINTED = -1;

export class Figures {
  readonly object: Object3D = new Group();
  /** By actor, from 0 to 1. Whoever stands in the camera's way can be thinned. */
  readonly opacities: Float32Array;
  private readonly troupe: Troupe;
  private readonly sprites: Sprites;
  private readonly view = new View();
  private readonly tints: Int32Array;
  /** In the order of the input's `ids`. */
  private readonly sizes: Float32Array;
  private readonly tally = new Int32Array(RANK_COUNT);

  /** `personOf` is asked only about those who come into view. */
  constructor(
    actorCount: number,
    private readonly personOf: (actor: number) => Person,
    private readonly detail: Detail = LIVE_DETAIL,
  ) {
    const slots = Math.min(actorCount, SLOTS_PER_ARTICULATED * detail.maxArticulated);
    this.opacities = new Float32Array(actorCount).fill(1);
    this.troupe = new Troupe(actorCount, slots, personOf, detail);
    this.sprites = new Sprites(actorCount);
    this.tints = new Int32Array(actorCount * TINT_COUNT).fill(UNTINTED);
    this.sizes = new Float32Array(actorCount);
    this.object.add(this.troupe.object, this.sprites.object);
  }

  /** `simSeconds` is the time since the last update: 0 while paused; when it is large, blends simply finish. */
  update(input: FigureInput, simSeconds: number, camera: Camera): void {
    const leastRank = this.measure(input, camera);
    this.troupe.beginFrame(simSeconds);
    for (let row = 0; row < input.count; row++) {
      const actor = input.ids[row];
      const rank = rankOf(this.sizes[row] / this.detail.leastArticulatedSize);
      if (rank >= leastRank) {
        this.troupe.show(input, actor, this.sizes[row], this.opacities[actor]);
      } else if (rank !== UNSEEN) {
        this.showSprite(input, actor);
      }
    }
    this.troupe.endFrame();
    this.sprites.flush();
  }

  /** The top of the head in metres, when the figure was last in view. */
  headHeight(actor: number): number {
    return this.troupe.headHeight(actor);
  }

  /** The same, or of a prop that is held higher. */
  topHeight(actor: number): number {
    return this.troupe.topHeight(actor);
  }

  dispose(): void {
    this.troupe.dispose();
    this.sprites.dispose();
    this.object.removeFromParent();
  }

  /** Notes everyone's size, and returns the least rank at which there are limbs enough for all. */
  private measure({ ids, count, x, y }: FigureInput, camera: Camera): number {
    const { view, sizes, tally } = this;
    const { leastArticulatedSize, maxArticulated } = this.detail;
    view.aim(camera);
    tally.fill(0);
    for (let row = 0; row < count; row++) {
      sizes[row] = view.sizeOf(x[ids[row]], y[ids[row]], RIG_HEIGHT_M);
      tally[Math.max(rankOf(sizes[row] / leastArticulatedSize), SPRITE)]++;
    }
    let rank = RANK_COUNT - 1;
    for (let total = tally[rank]; rank > SPRITE && total <= maxArticulated; total += tally[rank]) {
      rank--;
    }
    return rank + 1;
  }

  private showSprite({ x, y }: FigureInput, actor: number): void {
    if (this.tints[actor * TINT_COUNT] === UNTINTED) {
      this.tints.set(chooseTints(this.personOf(actor)), actor * TINT_COUNT);
    }
    this.sprites.add(x[actor], y[actor], this.tints, actor);
  }
}

/** `size` is a multiple of the least that has limbs. */
function rankOf(size: number): number {
  if (size <= 1) {
    return size > 0 ? SPRITE : UNSEEN;
  }
  const rank = Math.ceil(Math.log2(size) * RANKS_PER_DOUBLING);
  return Math.min(rank, RANK_COUNT - 1);
}
