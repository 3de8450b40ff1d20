import type { Look } from "walkon-client";
import { boundsOf, type Point, type Point3, type Region } from "../common/geometry";
import type { Dice } from "../common/random";
import type { FloorPlan } from "./floorplan";
import { FIXED, Kit } from "./kit";
import type { Solid } from "./solids";

/** The middle of a clock's face, and the way that it looks. */
export interface Dial {
  at: Point3;
  radians: number;
  radius: number;
  /** What its hands vanish with. */
  piece: number;
}

/** What the builders of one tile add to, at one level of detail. */
export class Site {
  readonly kit = new Kit();
  readonly solids: Solid[] = [];
  readonly pools: { region: Region; z: number }[] = [];
  readonly dials: Dial[] = [];

  constructor(
    /** False for the sketch that is seen from afar. */
    readonly isDetailed: boolean,
    private readonly plan: Pick<FloorPlan, "isOpen">,
  ) {}

  /** Whether somebody could stand at a point: doors and shops open only on to such ground. */
  isOpen(point: Point): boolean {
    return this.plan.isOpen(...point);
  }

  /** Records a solid, given in the kit's frame. Unless it is a fixture, what follows can vanish. */
  occupy(job: Job, kind: Solid["kind"], local: Region, lowZ: number, highZ: number): void {
    job.kit.piece = kind === "fixture" ? FIXED : job.piece;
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
  /** Its own number among the pieces that can vanish. */
  piece: number;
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
