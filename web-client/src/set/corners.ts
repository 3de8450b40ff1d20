import {
  BufferGeometry,
  type Color,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Triangle,
  Vector3,
} from "three";

/** How many numbers a corner has of each, in order. */
const LAYOUT = { position: 3, normal: 3, color: 3, traits: 4 };
const STRIDE = 13;
const FIRST_CAPACITY = 1024 * STRIDE;

const TRIANGLE = new Triangle();
const NORMAL = new Vector3();

/** A growing list of corners, three to a triangle. */
export class Corners {
  private values = new Float32Array(FIRST_CAPACITY);
  private length = 0;

  /** In the world's axes. The normal waits for the triangle's last corner. */
  add(x: number, y: number, z: number, { r, g, b }: Color, traits: readonly number[]): void {
    if (this.length === this.values.length) {
      const full = this.values;
      this.values = new Float32Array(2 * full.length);
      this.values.set(full);
    }
    const { values, length: at } = this;
    values[at] = x;
    values[at + 1] = z;
    values[at + 2] = -y;
    values[at + 6] = r;
    values[at + 7] = g;
    values[at + 8] = b;
    for (let trait = 0; trait < LAYOUT.traits; trait++) {
      values[at + 9 + trait] = traits[trait];
    }
    this.length += STRIDE;
    if (this.length % (3 * STRIDE) === 0) {
      this.setNormals(at - 2 * STRIDE);
    }
  }

  toGeometry(): BufferGeometry {
    const buffer = new InterleavedBuffer(this.values.slice(0, this.length), STRIDE);
    const geometry = new BufferGeometry();
    let offset = 0;
    for (const [name, size] of Object.entries(LAYOUT)) {
      geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
      offset += size;
    }
    return geometry;
  }

  private setNormals(first: number): void {
    const { values } = this;
    TRIANGLE.a.fromArray(values, first);
    TRIANGLE.b.fromArray(values, first + STRIDE);
    TRIANGLE.c.fromArray(values, first + 2 * STRIDE);
    TRIANGLE.getNormal(NORMAL);
    for (let corner = 0; corner < 3; corner++) {
      NORMAL.toArray(values, first + corner * STRIDE + LAYOUT.position);
    }
  }
}
