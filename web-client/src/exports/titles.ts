// The lettering on a video's frames.
import type { Line } from "./dialogue";

const FONT = "Inter, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, sans-serif";
/** As shares of the picture's long side. */
const SUBTITLE_SIZE = 0.024;
const SLATE_SIZE = 0.014;
const LEAST_PIXELS = 10;
const SUBTITLE_WIDTH = 0.86;
const LEADING = 1.4;
const MAX_SPEAKERS = 3;

type Brush = CanvasRenderingContext2D;

/** Where there are too many, the named and the latest win. */
export function drawSubtitles(brush: Brush, lines: readonly Line[]): void {
  const { width, height } = brush.canvas;
  const size = chooseFont(brush, SUBTITLE_SIZE);
  const named = lines.filter(({ speaker }) => speaker !== null);
  const rows = (named.length > 0 ? named : lines)
    .slice(-MAX_SPEAKERS)
    .map(({ speaker, text }) => (speaker === null ? text : `${speaker}: ${text}`))
    .flatMap((text) => wrap(brush, text, width * SUBTITLE_WIDTH));
  for (const [index, row] of rows.entries()) {
    const top = height - size - (rows.length - index) * Math.round(size * LEADING);
    drawRow(brush, row, size, width / 2, top, 0.5);
  }
}

/** One text in each upper corner. */
export function drawSlate(brush: Brush, left: string, right: string): void {
  const size = chooseFont(brush, SLATE_SIZE);
  drawRow(brush, left, size, size, size >> 1, 0);
  drawRow(brush, right, size, brush.canvas.width - size, size >> 1, 1);
}

/** Hours, minutes, seconds and frames, with no frame numbers dropped. */
export function timecodeOf(frame: number, rate: number): string {
  const seconds = Math.floor(frame / Math.round(rate));
  return [seconds / 3600, (seconds / 60) % 60, seconds % 60, frame % Math.round(rate)]
    .map((part) => String(Math.floor(part)).padStart(2, "0"))
    .join(":");
}

/** Returns its size in pixels. */
function chooseFont(brush: Brush, share: number): number {
  const { width, height } = brush.canvas;
  const size = Math.max(Math.round(Math.max(width, height) * share), LEAST_PIXELS);
  brush.font = `500 ${size}px ${FONT}`;
  brush.textBaseline = "middle";
  return size;
}

/** `anchor` is how far along the row `x` is, from 0 to 1. */
function drawRow(brush: Brush, text: string, size: number, x: number, top: number, anchor: number) {
  const { width } = brush.measureText(text);
  const [left, height] = [Math.round(x - width * anchor), Math.round(size * LEADING)];
  brush.fillStyle = "rgb(0 0 0 / 62%)";
  brush.fillRect(left - size / 3, top, width + (2 * size) / 3, height);
  brush.fillStyle = "#fff";
  brush.fillText(text, left, top + height / 2 + size / 16);
}

/** Breaks between words, also in scripts that put no spaces between them. */
function wrap(brush: Brush, text: string, width: number): string[] {
  const rows = [""];
  for (const { segment, isWordLike } of new Intl.Segmenter(undefined, {
    granularity: "word",
  }).segment(text)) {
    const row = rows[rows.length - 1];
    if (isWordLike && row !== "" && brush.measureText(row + segment).width > width) {
      rows.push(segment);
    } else {
      rows[rows.length - 1] += segment;
    }
  }
  return rows.map((row) => row.trim());
}
