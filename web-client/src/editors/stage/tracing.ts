// The floor plan that an author draws over. It is kept in the world file, so colleagues see it too.
import type { Point } from "../../common/geometry";
import type { TracingEntry } from "../../editing/format";
import { tidy } from "../../editing/rounding";
import { createBrush } from "../../set/surfaces";

export const TRACING = ["ground", "tracing"];

const MOST_PIXELS = 2048;
const MOST_BYTES = 300_000;
const QUALITY = 0.6;
const SHRINKAGE = 0.75;

/** As large as fits on the ground. Rejects if the browser cannot read the file as a picture. */
export async function tracingFrom(file: File, [width, depth]: Point): Promise<TracingEntry> {
  const picture = Object.assign(new Image(), { src: await dataUrlOf(file) });
  await picture.decode();
  const metresPerPixel = Math.min(width / picture.width, depth / picture.height);
  const size = tidy([picture.width * metresPerPixel, picture.height * metresPerPixel]);
  const scale = Math.min(MOST_PIXELS / Math.max(picture.width, picture.height), 1);
  return { image: shrunk(picture, scale), at: [0, 0], size };
}

function dataUrlOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

function shrunk(picture: HTMLImageElement, scale: number): string {
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const brush = createBrush(width, height);
  brush.fillStyle = "white";
  brush.fillRect(0, 0, width, height);
  brush.imageSmoothingQuality = "high";
  brush.drawImage(picture, 0, 0, width, height);
  const image = brush.canvas.toDataURL("image/webp", QUALITY);
  return image.length <= MOST_BYTES ? image : shrunk(picture, scale * SHRINKAGE);
}
