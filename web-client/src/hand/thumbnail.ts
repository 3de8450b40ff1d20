import { Box3, Color, Euler, type Mesh, Triangle, Vector3 } from "three";
import { createBrush } from "../set/surfaces";

const PIXELS = 96;
const VIEW = new Euler(0.6, -0.9, 0);
const LIGHT = new Vector3(-0.3, 0.7, 0.65).normalize();

/** A small picture of a shape with coloured corners, as a URL. It is painted back to front, to need no second WebGL context. */
export function thumbnailOf({ geometry }: Mesh, pixels = PIXELS, view = VIEW): string {
  const { position, color } = geometry.attributes;
  const { index } = geometry;
  const corners = Array.from({ length: position.count }, (_, at) =>
    new Vector3().fromBufferAttribute(position, at).applyEuler(view),
  );
  const faces = Array.from({ length: (index ?? position).count / 3 }, (_, face) => {
    const [a, b, c] = [0, 1, 2].map(
      (corner) => index?.getX(3 * face + corner) ?? 3 * face + corner,
    );
    const triangle = new Triangle(corners[a], corners[b], corners[c]);
    const paint = new Color().fromBufferAttribute(color, a);
    return { triangle, paint, depth: triangle.getMidpoint(new Vector3()).z };
  });
  const bounds = new Box3().setFromPoints(corners);
  const middle = bounds.getCenter(new Vector3());
  const size = bounds.getSize(new Vector3());
  const scale = (pixels - 4) / Math.max(size.x, size.y);
  const brush = createBrush(pixels, pixels);
  for (const { triangle, paint } of faces.sort((a, b) => a.depth - b.depth)) {
    const normal = triangle.getNormal(new Vector3());
    if (normal.z > 0) {
      brush.fillStyle = paint.multiplyScalar(0.7 + 0.5 * normal.dot(LIGHT)).getStyle();
      // The stroke closes the seams between faces.
      brush.strokeStyle = brush.fillStyle;
      brush.beginPath();
      for (const { x, y } of [triangle.a, triangle.b, triangle.c]) {
        brush.lineTo(pixels / 2 + (x - middle.x) * scale, pixels / 2 - (y - middle.y) * scale);
      }
      brush.closePath();
      brush.fill();
      brush.stroke();
    }
  }
  return brush.canvas.toDataURL();
}
