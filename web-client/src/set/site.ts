import { boundsOf, type Point, type Region } from "../common/geometry";
import type { Dice } from "../common/random";
import type { Look } from "../connection/protocol";
import { FIXED, Kit } from "./kit";
import type { Solid } from "./solids";

/** Scenery is merged by squares of this size, so that those out of view are skipped. */
const CHUNK_METRES = 96;

/** What all the builders of one set add to. */
export class Site {
  readonly solids: Solid[] = [];
  readonly pools: { region: Region; z: number }[] = [];
  readonly kits = new Map<string, Kit>();
  pieceCount = FIXED + 1;

  constructor(
    /** False in a world so large that ornament would cost too much. */
    readonly isDetailed: boolean,
    /** Whether somebody could stand at a point: doors and shops open only on to such ground. */
    readonly isOpen: (point: Point) => boolean,
  ) {}

  kitAt(point: Point): Kit {
    const key = point.map((metres) => Math.floor(metres / CHUNK_METRES)).join();
    const kit = this.kits.get(key) ?? new Kit();
    this.kits.set(key, kit);
    kit.place();
    kit.piece = FIXED;
    return kit;
  }

  /** Records a solid, given in the kit's frame. Unless it is a fixture, what follows can vanish. */
  occupy(job: Job, kind: Solid["kind"], local: Region, lowZ: number, highZ: number): void {
    job.kit.piece = kind === "fixture" ? FIXED : this.pieceCount++;
    this.attach(job, kind, local, lowZ, highZ);
  }

  /** Records one more solid of the piece that is being built. */
  attach(job: Job, kind: Solid["kind"], local: Region, lowZ: number, highZ: number): void {
    const { kit, object } = job;
    const { piece } = kit;
    const region = local.map((ring) => ring.map((point) => kit.toWorld(point)));
    this.solids.push({ region, bounds: boundsOf(region[0]), lowZ, highZ, kind, piece, object });
  }
}

/** One obstacle or thing to build. */
export interface Job {
  site: Site;
  kit: Kit;
  dice: Dice;
  look: Look | null;
  height: number;
  object?: number;
}

export interface ObstacleJob extends Job {
  region: Region;
}

/** The kit is placed at the thing, facing the way that it does. */
export interface ThingJob extends Job {
  depth: number;
  width: number;
}
