import type { Take } from "walkon-client";
import { overlap, type Point, squareAround } from "../common/geometry";
import type { World } from "../connection/world";
import { Poses } from "../motion/poses";
import { Screening } from "../reel/screening";
import { Daylight } from "../set/daylight";
import { type Item, itemsOf } from "../set/items";
import { FIXED } from "../set/kit";
import { Site } from "../set/site";
import type { Solid } from "../set/solids";

/** How far an awning or the crown of a tree may stand out from what carries it. */
const OVERHANG_METRES = 6;

/** A take of one scene, to be measured and never drawn. */
export class Rushes {
  readonly world: World;
  /** At the tick last shown. */
  readonly poses: Poses;
  private readonly screening: Screening;
  private readonly daylight = new Daylight();
  private readonly items: readonly Item[];
  private readonly solids = new Map<Item, readonly Solid[]>();

  constructor(readonly take: Take) {
    this.screening = new Screening(take);
    this.world = this.screening.world;
    this.poses = new Poses(this.world);
    this.items = itemsOf(this.world);
  }

  get sunAzimuth(): number {
    return this.daylight.sunAzimuth;
  }

  show(tick: number): void {
    this.screening.seek(tick);
    this.poses.sample(this.screening.world.playback.advance());
    this.daylight.setClock(this.take.clockAt(tick));
  }

  /** The set near a point, in full detail. Most of a town is never near, and so never built. */
  solidsAround(point: Point, metres: number): Solid[] {
    const bounds = squareAround(point, metres + OVERHANG_METRES);
    return this.items
      .filter((item) => overlap(item.bounds, bounds))
      .flatMap((item) => this.solids.get(item) ?? this.build(item));
  }

  private build(item: Item): readonly Solid[] {
    // Any wall may then get a shop's awning, which errs on the safe side.
    const site = new Site(true, { isOpen: () => true });
    item.build(site, FIXED + 1);
    this.solids.set(item, site.solids);
    return site.solids;
  }
}
