import { MathUtils } from "three";

/** The same angle between -180 and 180. */
export function wrapDegrees(degrees: number): number {
  return degrees - 360 * Math.round(degrees / 360);
}

/** Where a figure stands in the world, and the way between world vectors and its own, in rig metres. */
export class Placement {
  x = 0;
  y = 0;
  headingDegrees = 0;
  private cos = 1;
  private sin = 0;

  /** `scale` is the figure's height over the rig's. */
  constructor(readonly scale: number) {}

  set(x: number, y: number, headingDegrees: number): void {
    this.x = x;
    this.y = y;
    this.headingDegrees = headingDegrees;
    this.cos = Math.cos(headingDegrees * MathUtils.DEG2RAD);
    this.sin = Math.sin(headingDegrees * MathUtils.DEG2RAD);
  }

  leftOf(east: number, north: number): number {
    return (north * this.cos - east * this.sin) / this.scale;
  }

  aheadOf(east: number, north: number): number {
    return (east * this.cos + north * this.sin) / this.scale;
  }

  eastOf(left: number, ahead: number): number {
    return (ahead * this.cos - left * this.sin) * this.scale;
  }

  northOf(left: number, ahead: number): number {
    return (ahead * this.sin + left * this.cos) * this.scale;
  }
}
