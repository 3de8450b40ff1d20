// Seamless ground textures, painted once in greys and tinted by their material.
import { CanvasTexture, RepeatWrapping, SRGBColorSpace } from "three";
import { TURN } from "../common/geometry";
import { Dice } from "../common/random";

type Brush = CanvasRenderingContext2D;

export interface Surface {
  color: string;
  /** The side of one tile of the texture. */
  metres: number;
  paint(brush: Brush, dice: Dice): void;
}

const TILE_PIXELS = 1024;

export const SURFACES = {
  paving: { color: "#ddd0bb", metres: 9, paint: (brush, dice) => lay(brush, dice, 18, 1.6, 2) },
  cobbles: { color: "#cdbfab", metres: 5, paint: (brush, dice) => lay(brush, dice, 28, 1.2, 10) },
  grass: { color: "#a3b878", metres: 7, paint: (brush, dice) => mottle(brush, dice, 0.2) },
  sand: { color: "#ecd9b0", metres: 7, paint: (brush, dice) => mottle(brush, dice, 0.08) },
  gravel: { color: "#a59d92", metres: 5, paint: (brush, dice) => mottle(brush, dice, 0.75) },
  plain: { color: "#ddd5c6", metres: 9, paint: (brush, dice) => mottle(brush, dice, 0.02) },
  water: { color: "#8cc4cc", metres: 5, paint: ripple },
  tiles: { color: "#f3ead8", metres: 4, paint: chequer },
  carpet: { color: "#b5564c", metres: 4, paint: weave },
} satisfies Record<string, Surface>;

export function createBrush(width: number, height: number): Brush {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  // Thousands of small strokes are quicker off the GPU.
  const brush = canvas.getContext("2d", { willReadFrequently: true });
  if (!brush) {
    throw new Error("This browser cannot paint on a canvas.");
  }
  return brush;
}

/** Texture coordinates are world metres. */
export function paintSurface(surface: Surface): CanvasTexture {
  const brush = createBrush(TILE_PIXELS, TILE_PIXELS);
  brush.fillStyle = "#eee";
  brush.fillRect(0, 0, TILE_PIXELS, TILE_PIXELS);
  surface.paint(brush, new Dice(surface.color));
  const texture = new CanvasTexture(brush.canvas);
  texture.colorSpace = SRGBColorSpace;
  texture.wrapS = RepeatWrapping;
  texture.wrapT = RepeatWrapping;
  texture.repeat.setScalar(1 / surface.metres);
  texture.anisotropy = 4;
  return texture;
}

/** Courses of stones, about `aspect` times as long as they are wide. */
function lay(brush: Brush, dice: Dice, courses: number, aspect: number, rounding: number): void {
  const height = TILE_PIXELS / courses;
  const joint = 1.6 + rounding / 6;
  brush.fillStyle = "#c6c1ba";
  brush.fillRect(0, 0, TILE_PIXELS, TILE_PIXELS);
  for (let course = 0; course < courses; course++) {
    const start = dice.between(0, TILE_PIXELS);
    for (let laid = 0; laid < TILE_PIXELS; ) {
      const left = TILE_PIXELS - laid;
      const length =
        left < height * aspect * 1.7 ? left : height * aspect * dice.between(0.7, 1.25);
      const hue = dice.chance(0.75) ? 30 : 210;
      brush.fillStyle = `hsl(${hue} ${dice.between(0, 16)}% ${dice.between(88, 95)}%)`;
      brush.beginPath();
      for (const x of [start + laid, start + laid - TILE_PIXELS]) {
        brush.roundRect(x, course * height, length - joint, height - joint, rounding);
      }
      brush.fill();
      laid += length;
    }
  }
  mottle(brush, dice, 0.045);
}

function mottle(brush: Brush, dice: Dice, strength: number): void {
  for (let fleck = 0; fleck < 16000; fleck++) {
    brush.fillStyle = dice.chance(0.5) ? "#fff" : "#554";
    brush.globalAlpha = dice.between(0, strength);
    const [x, y] = [dice.between(0, TILE_PIXELS), dice.between(0, TILE_PIXELS)];
    brush.fillRect(x, y, dice.between(2, 7), dice.between(2, 7));
  }
}

function ripple(brush: Brush, dice: Dice): void {
  brush.fillStyle = "#d8dde0";
  brush.fillRect(0, 0, TILE_PIXELS, TILE_PIXELS);
  brush.strokeStyle = "#fff";
  for (let wave = 0; wave < 420; wave++) {
    const radius = dice.between(20, 70);
    const from = dice.between(0, TURN);
    const [x, y] = [0, 1].map(() => dice.between(radius, TILE_PIXELS - radius));
    brush.globalAlpha = dice.between(0.2, 0.8);
    brush.lineWidth = dice.between(2, 7);
    brush.beginPath();
    brush.arc(x, y, radius, from, from + dice.between(0.8, 2.4));
    brush.stroke();
  }
}

function chequer(brush: Brush, dice: Dice): void {
  const count = 4;
  const side = TILE_PIXELS / count;
  brush.fillStyle = "#bfc6c6";
  for (let row = 0; row < count; row++) {
    for (let column = row % 2; column < count; column += 2) {
      brush.fillRect(column * side, row * side, side, side);
    }
  }
  mottle(brush, dice, 0.04);
}

function weave(brush: Brush, dice: Dice): void {
  const pitch = TILE_PIXELS / 8;
  brush.strokeStyle = "#d2d2d2";
  brush.lineWidth = 8;
  for (let x = -TILE_PIXELS; x <= TILE_PIXELS; x += pitch) {
    brush.moveTo(x, 0);
    brush.lineTo(x + TILE_PIXELS, TILE_PIXELS);
    brush.moveTo(x + TILE_PIXELS, 0);
    brush.lineTo(x, TILE_PIXELS);
  }
  brush.stroke();
  mottle(brush, dice, 0.08);
}
