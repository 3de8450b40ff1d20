import { type Camera, Frustum, Matrix4, Sphere } from "three";

/** Someone this far out of view can still cast a shadow into it. */
const SHADOW_MARGIN_M = 4;
const MIN_DEPTH = 0.01;

/** What a camera sees of the crowd. */
export class View {
  private readonly frustum = new Frustum();
  private readonly projection = new Matrix4();
  private readonly bounds = new Sphere();
  private zoom = 1;

  aim(camera: Camera): void {
    camera.updateWorldMatrix(true, false);
    this.projection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.frustum.setFromProjectionMatrix(this.projection);
    this.zoom = camera.projectionMatrix.elements[5] / 2;
  }

  /** A figure's height as a share of the picture's, or 0 when neither it nor its shadow is in view. */
  sizeOf(x: number, y: number, heightM: number): number {
    const centre = this.bounds.center.set(x, heightM / 2, -y);
    this.bounds.radius = heightM / 2 + SHADOW_MARGIN_M;
    if (!this.frustum.intersectsSphere(this.bounds)) {
      return 0;
    }
    const cells = this.projection.elements;
    const depth = cells[3] * centre.x + cells[7] * centre.y + cells[11] * centre.z + cells[15];
    return (heightM * this.zoom) / Math.max(depth, MIN_DEPTH);
  }
}
