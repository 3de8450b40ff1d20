import {
  AdditiveBlending,
  CanvasTexture,
  Group,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  Sprite,
  SpriteMaterial,
  SRGBColorSpace,
} from "three";
import { type Point3, toStage } from "../common/geometry";
import { createBrush } from "../set/surfaces";

const PIXELS = 64;
const ABOVE_GROUND = 0.03;

export interface Flame {
  at: Point3;
  /** The width of its halo, in metres. */
  size: number;
}

/** A halo round each flame and a pool of light below it. Real lights would slow every surface down. */
export class Glows {
  readonly object = new Group();
  private readonly texture = createFalloff();
  private readonly halo = new SpriteMaterial({ map: this.texture, depthWrite: false, fog: false });
  private readonly disc = new PlaneGeometry().rotateX(-Math.PI / 2);
  private readonly pool = new MeshBasicMaterial({
    map: this.texture,
    color: "#ffb45a",
    opacity: 0.3,
    transparent: true,
    depthWrite: false,
    blending: AdditiveBlending,
  });
  private readonly made: { halo: Sprite; pool: Mesh }[] = [];

  show(flames: readonly Flame[]): void {
    this.object.clear();
    for (const [index, { at, size }] of flames.entries()) {
      this.made[index] ??= { halo: new Sprite(this.halo), pool: new Mesh(this.disc, this.pool) };
      const { halo, pool } = this.made[index];
      toStage(at, halo.position);
      halo.scale.setScalar(size);
      toStage([at[0], at[1], ABOVE_GROUND], pool.position);
      pool.scale.setScalar(size * 3.5);
      this.object.add(halo, pool);
    }
  }

  dispose(): void {
    for (const resource of [this.texture, this.halo, this.disc, this.pool]) {
      resource.dispose();
    }
  }
}

function createFalloff(): CanvasTexture {
  const brush = createBrush(PIXELS, PIXELS);
  const middle = PIXELS / 2;
  const gradient = brush.createRadialGradient(middle, middle, 0, middle, middle, middle);
  gradient.addColorStop(0, "rgb(255 252 225)");
  gradient.addColorStop(0.2, "rgb(255 228 130 / 90%)");
  gradient.addColorStop(0.5, "rgb(255 196 80 / 35%)");
  gradient.addColorStop(1, "rgb(255 180 60 / 0%)");
  brush.fillStyle = gradient;
  brush.fillRect(0, 0, PIXELS, PIXELS);
  const texture = new CanvasTexture(brush.canvas);
  texture.colorSpace = SRGBColorSpace;
  return texture;
}
