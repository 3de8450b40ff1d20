// Boards with words on them. The letters are faces like any other, so they fade, glow and export with the set.
import type { Point3 } from "../common/geometry";
import { type Kit, rectangle } from "./kit";
import { lookColor, lookSize, lookWord, PALETTE } from "./looks";
import type { ThingJob } from "./site";
import { createBrush } from "./surfaces";

const LINE = { pixels: 96, metres: 0.55, tallest: 4 };
const MOST = { lines: 6, letters: 40 };
const FONT = `bold ${LINE.pixels * 0.75}px sans-serif`;
const INK = "#fbf3dc";
const RGBA = 4;
const HALF_COVERED = 128;

/** A rectangle of pixels that are inked. */
interface Stroke {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

interface Lettering {
  /** In pixels. */
  width: number;
  height: number;
  strokes: Stroke[];
}

/** A board whose top is at the thing's height, on posts at the ends of its footprint. It reads from both sides. */
export function buildSign(job: ThingJob): void {
  const { site, kit, look, width, height } = job;
  const lettering = letter(lookWord(look, "text") ?? "");
  const pixel = Math.min(lookSize(look, "size") ?? LINE.metres, LINE.tallest) / LINE.pixels;
  const wide = Math.max(width, (lettering.width + LINE.pixels) * pixel);
  const tall = (lettering.height + LINE.pixels / 3) * pixel;
  const foot = Math.max(height - tall, 0);
  site.occupy(job, "canopy", [rectangle([0, 0], 0.2, wide)], foot, foot + tall);
  for (const y of width > 1 ? [0.08 - width / 2, width / 2 - 0.08] : [0]) {
    kit.box(PALETTE.iron, [0, y, 0], [0.1, 0.12, foot]);
  }
  kit.box(INK, [0, 0, foot - 0.04], [0.1, wide + 0.08, tall + 0.08]);
  kit.box(lookColor(look, "color", "#1f3f66"), [0, 0, foot], [0.14, wide, tall]);
  if (site.isDetailed) {
    kit.glowing(0.7, () => paint(kit, lettering, pixel, foot + tall / 2));
  }
}

function paint(kit: Kit, { width, height, strokes }: Lettering, pixel: number, z: number): void {
  for (const side of [-1, 1]) {
    const corner = (column: number, row: number): Point3 => [
      side * 0.09,
      side * (column - width / 2) * pixel,
      z + (height / 2 - row) * pixel,
    ];
    for (const { left, right, top, bottom } of strokes) {
      kit.face(INK, [
        corner(left, bottom),
        corner(right, bottom),
        corner(right, top),
        corner(left, top),
      ]);
    }
  }
}

function letter(text: string): Lettering {
  const lines = text
    .split("\n", MOST.lines)
    .map((line) => [...line].slice(0, MOST.letters).join(""));
  const ruler = Object.assign(createBrush(1, 1), { font: FONT });
  const width = Math.ceil(Math.max(1, ...lines.map((line) => ruler.measureText(line).width)));
  const height = lines.length * LINE.pixels;
  const brush = createBrush(width, height);
  Object.assign(brush, { font: FONT, textAlign: "center", textBaseline: "middle" });
  for (const [index, line] of lines.entries()) {
    brush.fillText(line, width / 2, (index + 0.55) * LINE.pixels);
  }
  return { width, height, strokes: strokesIn(brush.getImageData(0, 0, width, height)) };
}

/** A stretch of a row lengthens the stroke above it, if their ends agree. */
function strokesIn(image: ImageData): Stroke[] {
  const strokes: Stroke[] = [];
  const lowest = new Map<number, Stroke>();
  for (let row = 0; row < image.height; row++) {
    for (const [left, right] of stretchesIn(image, row)) {
      const above = lowest.get(left);
      if (above?.bottom === row && above.right === right) {
        above.bottom++;
      } else {
        const stroke = { left, right, top: row, bottom: row + 1 };
        lowest.set(left, stroke);
        strokes.push(stroke);
      }
    }
  }
  return strokes;
}

function* stretchesIn({ width, data }: ImageData, row: number): Iterable<[number, number]> {
  let left = 0;
  for (let column = 0; column <= width; column++) {
    if (column === width || data[(row * width + column + 1) * RGBA - 1] < HALF_COVERED) {
      if (column > left) {
        yield [left, column];
      }
      left = column + 1;
    }
  }
}
