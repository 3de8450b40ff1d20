import {
  InterpolateDiscrete,
  type KeyframeTrack,
  MathUtils,
  type Object3D,
  Quaternion,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from "three";
import { Curve } from "./curve";

/** How far thinned keys may stray from what happened. */
export interface Tolerance {
  metres: number;
  degrees: number;
}

const PLACE: [number, number, number] = [0, 0, 0];
const TURN: [number, number, number, number] = [0, 0, 0, 0];

/** Records how one node moves. glTF has no visibility, so while it is away it has no size. */
export class Motion {
  private readonly places: Curve;
  private readonly turns: Curve;
  private readonly lastTurn = new Quaternion();
  /** The times at which it comes and goes, in turn. */
  private readonly changes: number[] = [];

  constructor(
    readonly node: Object3D,
    { metres, degrees }: Tolerance,
  ) {
    this.places = new Curve(PLACE.length, metres);
    this.turns = new Curve(TURN.length, MathUtils.degToRad(degrees) / 2);
  }

  /** Notes where the node is now. */
  note(seconds: number): void {
    const { position, quaternion } = this.node;
    // Of the two quaternions for a turn, the nearer one goes the short way round.
    if (quaternion.normalize().dot(this.lastTurn) < 0) {
      quaternion.set(-quaternion.x, -quaternion.y, -quaternion.z, -quaternion.w);
    }
    this.lastTurn.copy(quaternion);
    this.places.add(seconds, position.toArray(PLACE));
    this.turns.add(seconds, quaternion.toArray(TURN));
    if (this.changes.length % 2 === 0) {
      this.changes.push(seconds);
    }
  }

  noteAbsence(seconds: number): void {
    if (this.changes.length % 2 === 1) {
      this.changes.push(seconds);
    }
  }

  /** Puts the node as it starts, and returns a track for each property that changes. */
  finish(): KeyframeTrack[] {
    const { node, changes } = this;
    if (changes.length === 0) {
      return [];
    }
    const [places, turns, sizes] = [this.places.finish(), this.turns.finish(), this.sizes()];
    node.position.fromArray(places.values);
    node.quaternion.fromArray(turns.values);
    return [
      new VectorKeyframeTrack(`${node.uuid}.position`, places.times, places.values),
      new QuaternionKeyframeTrack(`${node.uuid}.quaternion`, turns.times, turns.values),
      new VectorKeyframeTrack(`${node.uuid}.scale`, sizes.times, sizes.values, InterpolateDiscrete),
    ].filter(({ times }) => times.length > 1);
  }

  private sizes(): { times: number[]; values: number[] } {
    const { node, changes } = this;
    const values = changes.flatMap((_, at) => (at % 2 === 0 ? node.scale.toArray() : [0, 0, 0]));
    return changes[0] > 0
      ? { times: [0, ...changes], values: [0, 0, 0, ...values] }
      : { times: changes, values };
  }
}
