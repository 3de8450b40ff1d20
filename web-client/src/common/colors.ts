const HEX = /^#[\da-f]{6}$/i;

/** Painting is slow, and a town has a few colours many times over. */
const painted = new Map<string, string | undefined>();

/** Any CSS colour as `#rrggbb`, since three reads only the older notations. Else undefined. */
export function hexOf(color: unknown): string | undefined {
  if (typeof color !== "string") {
    return undefined;
  }
  if (!painted.has(color)) {
    painted.set(color, HEX.test(color) ? color : paint(color));
  }
  return painted.get(color);
}

function paint(color: string): string | undefined {
  const canvas = new OffscreenCanvas(1, 1);
  const brush = canvas.getContext("2d", { willReadFrequently: true });
  if (!brush) {
    return undefined;
  }
  // A brush ignores what is no colour.
  brush.fillStyle = "transparent";
  brush.fillStyle = color;
  brush.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = brush.getImageData(0, 0, 1, 1).data;
  const digits = ((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0");
  return alpha > 0 ? `#${digits}` : undefined;
}
