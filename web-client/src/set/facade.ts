// One wall, with its windows, doors and shops. The kit stands at the middle of its foot, facing out.
import { Color } from "three";
import { buildAwning } from "./awning";
import { rectangle, spread } from "./kit";
import { PALETTE, shade } from "./looks";
import type { Job } from "./site";

export interface Style {
  storeys: number;
  storeyHeight: number;
  wall: string;
  paint: string;
  hasShutters: boolean;
  hasShops: boolean;
}

const BAY_METRES = 2.6;
const MAX_STOREYS = 40;
const WINDOW_WIDTH = 0.95;

/**
 * GLSL that paints a sketch's windows where the detailed ones would be, given how many bays along
 * and storeys up the pixel is. It returns how brightly they are lit at night.
 */
export const PAINTED_WINDOWS = `
float paintWindows(vec2 bay, inout vec3 color) {
  const vec2 PANE = vec2(0.36, 0.48);
  vec2 blur = fwidth(bay) + 0.001;
  vec2 offset = abs(fract(bay) - vec2(0.5, 0.54));
  vec2 fineness = smoothstep(0.3, 0.8, blur);
  vec2 pane = mix(clamp(0.5 + (PANE / 2.0 - offset) / blur, 0.0, 1.0), PANE, fineness);
  float glass = bay.y > 0.0 ? pane.x * pane.y : 0.0;
  color = mix(color, vec3(${new Color(PALETTE.glass).toArray()}), glass);
  return glass * 0.6 * step(0.45, fract(sin(dot(floor(bay), vec2(12.9, 78.2))) * 437.5));
}`;

export function buildFacade(job: Job, style: Style, length: number): void {
  const { site, kit, dice } = job;
  const bays = style.storeyHeight < 2.4 ? 0 : Math.max(Math.floor((length - 0.3) / BAY_METRES), 0);
  const isPainted = bays > 0 && !site.isDetailed;
  kit.wall(style.wall, length, job.height, isPainted ? [bays, style.storeys] : [0, 0]);
  if (bays === 0 || isPainted) {
    return;
  }
  const bayWidth = (length - 0.6) / bays;
  const doorBay = Math.floor(dice.between(0, Math.min(bays, 4)));
  const awning = dice.chance(0.75) ? dice.pick(PALETTE.awnings) : null;
  for (const [bay, y] of spread(bays, length - 0.6).entries()) {
    const facesStreet = site.isOpen(kit.toWorld([1, y]));
    const hasDoor = facesStreet && bay % 5 === doorBay;
    const hasShop = facesStreet && style.hasShops && !hasDoor;
    if (hasDoor) {
      buildDoor(job, style, y);
    } else if (hasShop) {
      buildShop(job, style, y, bayWidth, awning);
    }
    const storeys = Math.min(style.storeys, MAX_STOREYS);
    for (let storey = hasDoor || hasShop ? 1 : 0; storey < storeys; storey++) {
      const sillZ = (storey + 0.3) * style.storeyHeight;
      const height = Math.min(style.storeyHeight * 0.48, 1.7);
      buildPane(job, y, sillZ, WINDOW_WIDTH, height);
      kit.panel(PALETTE.trim, [0.02, y, sillZ - 0.1], WINDOW_WIDTH + 0.2, height + 0.2);
      if (facesStreet) {
        dressWindow(job, style, y, sillZ, height);
      }
    }
  }
}

function buildPane({ kit, dice }: Job, y: number, z: number, width: number, height: number): void {
  const glass = shade(PALETTE.glass, dice.between(0.7, 1.25));
  kit.glowing(dice.chance(0.55) ? dice.between(0.4, 0.8) : 0, () => {
    kit.panel(glass, [0.06, y, z], width, height);
  });
}

function dressWindow(job: Job, style: Style, y: number, z: number, height: number): void {
  const { kit, dice } = job;
  kit.panel(PALETTE.trim, [0.08, y, z], 0.05, height);
  kit.panel(PALETTE.trim, [0.08, y, z + height * 0.66], WINDOW_WIDTH, 0.05);
  kit.box(PALETTE.trim, [0.09, y, z - 0.12], [0.18, WINDOW_WIDTH + 0.32, 0.09]);
  if (style.hasShutters) {
    for (const side of [-1, 1]) {
      kit.panel(style.paint, [0.05, y + side * (WINDOW_WIDTH / 2 + 0.32), z], 0.42, height);
    }
  } else {
    kit.box(PALETTE.trim, [0.07, y, z + height + 0.12], [0.14, WINDOW_WIDTH + 0.36, 0.1]);
  }
  if (dice.chance(0.22)) {
    const blossom = dice.pick(PALETTE.blossoms);
    kit.box(PALETTE.darkWood, [0.22, y, z - 0.1], [0.22, WINDOW_WIDTH, 0.18]);
    for (const [index, along] of spread(5, WINDOW_WIDTH).entries()) {
      kit.ball(index % 2 ? blossom : PALETTE.leaves[1], [0.24, y + along, z + 0.14], 0.14);
    }
  }
}

function buildDoor({ kit }: Job, style: Style, y: number): void {
  kit.panel(style.paint, [0.1, y, 0], 1.1, 2.15);
  kit.box(PALETTE.trim, [0.03, y, 0], [0.1, 1.45, 2.3]);
  kit.box(PALETTE.trim, [0.1, y, 2.3], [0.24, 1.7, 0.12]);
  kit.box(PALETTE.stone, [0.14, y, 0], [0.28, 1.5, 0.08]);
  for (const side of spread(2, 1)) {
    kit.panel(PALETTE.glass, [0.115, y + side, 1.25], 0.34, 0.7);
    kit.panel(shade(style.paint, 0.7), [0.115, y + side, 0.28], 0.34, 0.75);
  }
}

function buildShop(job: Job, style: Style, y: number, width: number, awning: string | null): void {
  const { kit, dice } = job;
  const top = Math.min(style.storeyHeight - 0.1, 3.1);
  const glassWidth = width - 0.5;
  kit.box(style.paint, [0, y, 0], [0.1, width, top]);
  buildPane(job, y, 0.65, glassWidth, top - 1.25);
  kit.panel(style.paint, [0.09, y, 0.65], 0.06, top - 1.25);
  for (const along of spread(6, glassWidth)) {
    const ware = shade(dice.pick(PALETTE.blossoms), 0.55);
    kit.panel(ware, [0.075, y + along, 0.66], 0.22, dice.between(0.15, 0.5));
  }
  if (awning) {
    job.site.attach(job, "canopy", [rectangle([0.55, y], 1.1, width)], top - 0.7, top);
    buildAwning(job, awning, y, width - 0.12, [
      [0.06, top],
      [1, top - 0.45],
    ]);
  } else {
    kit.panel(PALETTE.trim, [0.07, y, top - 0.42], glassWidth * 0.7, 0.24);
  }
}
