import type { Scene } from "walkon-client";
import { advance, type Point, type Region, regionOf, TURN } from "../common/geometry";
import { createBrush } from "./surfaces";

const MAX_PIXELS = 2048;
const MAX_PIXELS_PER_METRE = 4;
const RGBA = 4;
const SEARCH = { metres: 60, stepMetres: 2, directions: 12 };

/** A bitmap of the ground that no building or wall stands on. Things do not count. */
export class FloorPlan {
  private readonly size: Point;
  private readonly pixelsPerMetre: number;
  private readonly width: number;
  private readonly cover: Uint8Array;

  constructor({ size, obstacles }: Scene["ground"]) {
    this.size = size;
    this.pixelsPerMetre = Math.min(MAX_PIXELS / Math.max(...size), MAX_PIXELS_PER_METRE);
    const [width, height] = size.map((metres) => Math.ceil(metres * this.pixelsPerMetre));
    const brush = createBrush(width, height);
    brush.scale(this.pixelsPerMetre, this.pixelsPerMetre);
    for (const obstacle of obstacles.filter(({ object }) => !object)) {
      fillRegion(brush, regionOf(obstacle));
    }
    const { data } = brush.getImageData(0, 0, width, height);
    this.width = width;
    this.cover = new Uint8Array(width * height);
    for (let pixel = 0; pixel < this.cover.length; pixel++) {
      this.cover[pixel] = data[(pixel + 1) * RGBA - 1];
    }
  }

  isOpen(x: number, y: number): boolean {
    const { size, pixelsPerMetre } = this;
    const pixel = Math.floor(y * pixelsPerMetre) * this.width + Math.floor(x * pixelsPerMetre);
    return x > 0 && y > 0 && x < size[0] && y < size[1] && this.cover[pixel] === 0;
  }

  /** Roughly. With no open ground in reach, it is the point itself. */
  nearestOpen(point: Point): Point {
    for (let metres = 0; metres <= SEARCH.metres; metres += SEARCH.stepMetres) {
      for (let direction = 0; direction < SEARCH.directions; direction++) {
        const place = advance(point, (direction / SEARCH.directions) * TURN, metres);
        if (this.isOpen(...place)) {
          return place;
        }
      }
    }
    return point;
  }
}

export function fillRegion(brush: CanvasRenderingContext2D, region: Region): void {
  brush.beginPath();
  for (const ring of region) {
    brush.moveTo(...ring[0]);
    for (const point of ring) {
      brush.lineTo(...point);
    }
  }
  brush.fill();
}
