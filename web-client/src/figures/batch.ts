import {
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Skinning } from "./skinning";

/** One part, drawn in one call for all the figures that show it in this frame. */
export class Batch {
  readonly mesh: Mesh<InstancedBufferGeometry>;
  private readonly figures: InstancedBufferAttribute;
  private count = 0;

  constructor(pieces: BufferGeometry[], capacity: number, skinning: Skinning) {
    const merged = mergeGeometries(pieces);
    const geometry = new InstancedBufferGeometry().setIndex(merged.index);
    this.figures = new InstancedBufferAttribute(new Float32Array(capacity), 1).setUsage(
      DynamicDrawUsage,
    );
    geometry.attributes = { ...merged.attributes, figure: this.figures };
    this.mesh = new Mesh(geometry, skinning.material);
    this.mesh.customDepthMaterial = skinning.depthMaterial;
    this.mesh.castShadow = true;
    this.mesh.receiveShadow = true;
    // The geometry's bounds say nothing of where the figures are; they are culled one by one.
    this.mesh.frustumCulled = false;
    this.mesh.visible = false;
  }

  add(figure: number): void {
    this.figures.array[this.count] = figure;
    this.count++;
  }

  /** Shows the figures added since the last call. */
  flush(): void {
    this.mesh.geometry.instanceCount = this.count;
    this.mesh.visible = this.count > 0;
    this.figures.needsUpdate = true;
    this.count = 0;
  }
}
