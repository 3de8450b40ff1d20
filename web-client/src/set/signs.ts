// Boards with words on them. The letters are faces like any other, so they fade, glow and export with the set.
import type { Point3 } from "../common/geometry";
import { type Kit, rectangle } from "./kit";
import { lookColor, lookSize, lookWord, PALETTE } from "./looks";
import type { ThingJob } from "./site";
import { createBrush } from "./surfaces";

const LINE = { pixels: 40, metres: 0.55, tallest: 4 };
const MOST = { lines: 6, letters: 40 };
const FONT = `bold ${LINE.pixels * 0.75}px sans-serif`;
const INK = "#fbf3dc";
const RGBA = 4;

/** A stretch of one row of pixels that is inked. */
type Stroke = readonly [row: number, from: number, to: number];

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
  for (const y of width > 1 ? [0.08 - width / 2, width / 2 - 0.08] : [0]) {
    kit.box(PALETTE.iron, [0, y, 0], [0.1, 0.12, foot]);
  }
  site.occupy(job, "canopy", [rectangle([0, 0], 0.2, wide)], foot, foot + tall);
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
    for (const [row, from, to] of strokes) {
      kit.face(INK, [
        corner(from, row + 1),
        corner(to, row + 1),
        corner(to, row),
        corner(from, row),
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

function strokesIn({ width, height, data }: ImageData): Stroke[] {
  const strokes: Stroke[] = [];
  for (let row = 0; row < height; row++) {
    let from = 0;
    for (let column = 0; column <= width; column++) {
      if (column === width || data[(row * width + column + 1) * RGBA - 1] < 128) {
        if (column > from) {
          strokes.push([row, from, column]);
        }
        from = column + 1;
      }
    }
  }
  return strokes;
}
