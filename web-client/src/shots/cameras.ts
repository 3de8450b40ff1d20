// The cameras and the shot list, as the scene gives them.
import type { Point3 } from "../common/geometry";

export interface Framing {
  at: Point3;
  looks_at: Point3;
  /** The focal length, in millimetres. */
  lens: number;
}

export interface Camera {
  name: string;
  title: string | null;
  /** Its width, in millimetres. */
  sensor: number;
  aspect: number;
  /** With any, the framings are offsets from the middle of them. */
  follows: readonly string[];
  /** Whether it stands still, and only turns to follow. Then `at` is no offset. */
  pans: boolean;
  from: Framing;
  to: Framing | null;
  /** The seconds from one framing to the other. */
  over: number;
}

export type Format = Pick<Camera, "sensor" | "aspect">;

export interface ListedShot {
  name: string;
  title: string | null;
  camera: string | null;
  arc: string | null;
  beat: number | null;
  step: string | null;
  /** Seconds after the start of its step, beat or arc, or else of the run. */
  time: number;
}

/** A take from before there were cameras has neither list. */
export interface Coverage {
  cameras?: readonly Camera[];
  shots?: readonly ListedShot[];
}

export function followedBy(cameras: readonly Camera[]): string[] {
  return [...new Set(cameras.flatMap(({ follows }) => follows))];
}

/** To whole centimetres, as a person would write it. */
export function rounded([x, y, z]: Point3): Point3 {
  const round = (metres: number): number => Math.round(metres * 100) / 100 + 0;
  return [round(x), round(y), round(z)];
}
