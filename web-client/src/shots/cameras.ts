// The cameras and the shot list, as the scene gives them.
import type { Camera } from "walkon-client";
import type { Point3 } from "../common/geometry";

export type Format = Pick<Camera, "sensor" | "aspect">;

export function followedBy(cameras: readonly Camera[]): string[] {
  return [...new Set(cameras.flatMap(({ follows }) => follows))];
}

/** To whole centimetres, as a person would write it. */
export function rounded([x, y, z]: Point3): Point3 {
  const round = (metres: number): number => Math.round(metres * 100) / 100 + 0;
  return [round(x), round(y), round(z)];
}
