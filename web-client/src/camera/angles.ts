// Judges where to stand the story camera, as a cost: lower is better.
import { MathUtils } from "three";
import {
  advance,
  bearing,
  between,
  distance,
  type Point,
  type Point3,
  TURN,
} from "../common/geometry";
import type { Poses } from "../motion/poses";
import type { Scenery } from "../set/scenery";
import { blocks, type Solid } from "../set/solids";
import { eyeOf, type Shot } from "../shots/shot";
import type { Subject } from "./subject";

export interface Angle {
  azimuth: number;
  pitch: number;
}

const AZIMUTHS = 24;
const PITCHES = [12, 20, 29, 40, 54].map(MathUtils.degToRad);

export const ANGLES: readonly Angle[] = PITCHES.flatMap((pitch) =>
  Array.from({ length: AZIMUTHS }, (_, step) => ({ azimuth: (step / AZIMUTHS) * TURN, pitch })),
);

const COST = {
  building: 5,
  canopy: 2.2,
  fixture: 1.5,
  /** A bystander in the way is thinned, but another of the subject cannot be. */
  bystander: 0.7,
  player: 2,
  /** For a head or a post that looms at the lens. */
  looming: 0.8,
  /** For somebody just behind, whose outline muddles the subject's. */
  backdrop: 0.4,
  /** For two who are seen in line, so that what passes between them is lost. */
  inLine: 3.2,
  backTurned: 2.2,
  intoTheSun: 1,
  distantBehindCamera: 2,
  perRadianOfPitch: 3.6,
  /** Per radian beyond `STEEP`. From overhead nothing is hidden, but nothing can be read. */
  steepness: 9,
  perDoublingOfRange: 1.6,
};

const STEEP = MathUtils.degToRad(30);
const FACE_Z = 1.5;
const HANDS_Z = 0.85;
const PERSON_HEIGHT = 1.8;
const PERSON_RADIUS = 0.42;
const LOOMING_METRES = 2.6;
const BACKDROP_METRES = 1;
const PAIR_METRES = 2.2;
const SEARCH_METRES = 24;
const MAX_BYSTANDERS = 150;

/** Judges shots of one subject at one instant. */
export class Scout {
  private readonly solids: readonly Solid[];
  private readonly people: readonly Point[];
  /** Of the lead. */
  private readonly neighbours: readonly Point[];
  private readonly players: readonly Point[];
  private readonly headings: readonly number[];
  private readonly targets: readonly { point: Point3; weight: number }[];

  constructor(
    private readonly subject: Subject,
    poses: Poses,
    private readonly scenery: Pick<Scenery, "solidsAround" | "sunAzimuth">,
  ) {
    const [x, y] = poses.at(subject.actors[0]);
    this.solids = scenery.solidsAround([
      [x - SEARCH_METRES, y - SEARCH_METRES, 0],
      [x + SEARCH_METRES, y + SEARCH_METRES, 0],
    ]);
    this.people = poses
      .near([x, y], SEARCH_METRES)
      .slice(0, MAX_BYSTANDERS)
      .map((actor) => poses.at(actor));
    this.neighbours = this.people.filter((at) => distance(at, [x, y]) < 2 * BACKDROP_METRES);
    this.players = subject.actors.map((actor) => poses.at(actor));
    this.headings = subject.actors.map((actor) => MathUtils.degToRad(poses.heading[actor]));
    this.targets = [
      ...subject.actors.flatMap((actor, order) =>
        [FACE_Z, HANDS_Z].map((z) => ({
          point: [...poses.at(actor), z] as const,
          weight: weightOf(order),
        })),
      ),
      ...subject.props.map((point) => ({ point: [...point, 0.05] as const, weight: 1.2 })),
    ];
  }

  costOf(shot: Shot): number {
    const eye = eyeOf(shot);
    const hidden = this.targets.map(({ point, weight }) => weight * this.obstruction(eye, point));
    return (
      sum(hidden) +
      this.loomingCost(eye, shot.focus) +
      this.compositionCost(shot) +
      Math.log2(shot.range) * COST.perDoublingOfRange
    );
  }

  /** What the angle costs, whatever may be in the way. */
  compositionCost(shot: Shot): number {
    return (
      this.facingCost(shot) +
      this.muddleCost(shot) +
      Math.sin((shot.azimuth - this.scenery.sunAzimuth) / 2) ** 2 * COST.intoTheSun +
      shot.pitch * COST.perRadianOfPitch +
      Math.max(shot.pitch - STEEP, 0) * COST.steepness
    );
  }

  private obstruction(eye: Point3, point: Point3): number {
    const solids = this.solids.filter((solid) => blocks(solid, eye, point));
    const isInTheWay = (person: Point): boolean => covers(person, eye, point);
    return Math.max(
      this.people.some(isInTheWay) ? COST.bystander : 0,
      this.players.some(isInTheWay) ? COST.player : 0,
      ...solids.map((solid) => COST[solid.kind]),
    );
  }

  /** Faces read from the front round to the profile. */
  private facingCost({ azimuth, focus }: Shot): number {
    const backs = this.headings.map((heading, order) => {
      const facing = Math.cos(heading - azimuth);
      return weightOf(order) * (1 - MathUtils.smoothstep(facing, -0.75, 0.6)) * COST.backTurned;
    });
    const unseen = this.subject.distant.map(
      (point) => ((1 + Math.cos(bearing(focus, point) - azimuth)) / 2) * COST.distantBehindCamera,
    );
    return sum(backs) + sum(unseen);
  }

  private muddleCost({ azimuth }: Shot): number {
    const [lead, ...others] = this.players;
    const behind = advance(lead, azimuth, -BACKDROP_METRES);
    const crowding = this.neighbours.filter(
      (person) => distance(person, behind) < BACKDROP_METRES * 0.9,
    );
    const alignments = others
      .filter((other) => distance(lead, other) < PAIR_METRES)
      .map((other) => Math.cos(bearing(lead, other) - azimuth) ** 2);
    return Math.min(crowding.length, 3) * COST.backdrop + Math.max(0, ...alignments) * COST.inLine;
  }

  private loomingCost(eye: Point3, focus: Point3): number {
    const ahead = between(eye, focus, LOOMING_METRES / 2 / distance(eye, focus));
    const isClose = (point: Point): boolean => distance(point, ahead) < LOOMING_METRES / 1.6;
    const heads = eye[2] < PERSON_HEIGHT + 1.2 ? this.people.filter(isClose).length : 0;
    const scenery = this.solids.filter(
      (solid) => solid.highZ > eye[2] - 1.2 && solid.region[0].some(isClose),
    );
    return Math.min(heads + 2 * scenery.length, 4) * COST.looming;
  }
}

function weightOf(order: number): number {
  return order === 0 ? 1 : 0.65;
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Whether a standing person is in the way of a point. Nobody is in their own way. */
export function covers(person: Point, eye: Point3, point: Point3): boolean {
  const dx = eye[0] - point[0];
  const dy = eye[1] - point[1];
  const east = person[0] - point[0];
  const north = person[1] - point[1];
  const along = (east * dx + north * dy) / (dx * dx + dy * dy);
  return (
    along > 0.005 &&
    along < 1 &&
    MathUtils.lerp(point[2], eye[2], along) < PERSON_HEIGHT &&
    (east - along * dx) ** 2 + (north - along * dy) ** 2 < PERSON_RADIUS ** 2
  );
}
