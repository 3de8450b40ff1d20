import {
  BufferGeometry,
  CanvasTexture,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshLambertMaterial,
  type Texture,
} from "three";
import { areaOf, inset, type Point, type Region, regionOf, triangulate } from "../common/geometry";
import type { Look, Scene } from "../connection/protocol";
import { rectangle } from "./kit";
import { entryOf, lookColor, lookWord, shade } from "./looks";
import type { Site } from "./site";
import { createBrush, paintSurface, SURFACES, type Surface } from "./surfaces";

const FADE_METRES = 22;
const KERB_METRES = 0.22;
const OCCLUSION_PIXELS = 1024;
const WATER_DRIFT_PER_SECOND = 0.02;

/** Lays regions flat at a height, with world metres as texture coordinates. */
export function flatGeometry(patches: readonly { region: Region; z: number }[]): BufferGeometry {
  const corners = patches.flatMap(({ region, z }) =>
    triangulate(region).flatMap((triangle) => triangle.map(([x, y]) => ({ x, y, z }))),
  );
  const positions = corners.flatMap(({ x, y, z }) => [x, z, -y]);
  const uvs = corners.flatMap(({ x, y }) => [x, y]);
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new Float32BufferAttribute(positions, 3));
  geometry.setAttribute("uv", new Float32BufferAttribute(uvs, 2));
  geometry.computeVertexNormals();
  return geometry;
}

/** The floor of the set: the ground, the zones that have a look, and water. */
export class Ground {
  readonly object = new Group();
  private readonly textures = new Map<Surface, Texture>();
  private readonly occlusion: Texture;

  constructor(scene: Scene, site: Site) {
    const [width, depth] = scene.ground.size;
    const floor = [rectangle([width / 2, depth / 2], width, depth)];
    this.occlusion = paintOcclusion(scene.ground.size, site);
    this.addLayer(floor, this.materialOf(scene.ground.look));
    this.addFade(floor, scene.ground.look);
    const zones = scene.zones.filter((zone) => zone.look !== null);
    const size = (zone: Scene["zones"][number]): number => Math.abs(areaOf(zone.polygon));
    for (const zone of zones.sort((a, b) => size(b) - size(a))) {
      const region = regionOf(zone);
      const kerb = this.materialOf({ model: "plain" });
      kerb.color = shade(kerb.color, 0.72);
      this.addLayer(inset(region, -KERB_METRES), kerb);
      this.addLayer(region, this.materialOf(zone.look));
    }
    if (site.pools.length > 0) {
      const water = this.materialOf({ model: "water" });
      water.aoMap = null;
      const pools = new Mesh(flatGeometry(site.pools), water);
      pools.receiveShadow = true;
      this.object.add(pools);
    }
  }

  flow(seconds: number): void {
    const drift = seconds * WATER_DRIFT_PER_SECOND;
    this.textures.get(SURFACES.water)?.offset.set(drift, Math.sin(seconds * 0.7) * 0.012);
  }

  private materialOf(look: Look | null): MeshLambertMaterial {
    const surface = entryOf<Surface>(SURFACES, lookWord(look, "model")) ?? SURFACES.paving;
    const map = this.textures.get(surface) ?? paintSurface(surface);
    this.textures.set(surface, map);
    const color = lookColor(look, "color", surface.color);
    return new MeshLambertMaterial({ map, color, aoMap: this.occlusion });
  }

  /** Layers share one plane, so they are painted in order and leave no depth to fight over. */
  private addLayer(region: Region, material: MeshLambertMaterial): Mesh {
    const layer = new Mesh(flatGeometry([{ region, z: 0 }]), material);
    material.depthWrite = false;
    layer.receiveShadow = true;
    layer.renderOrder = 2 + this.object.children.length;
    this.object.add(layer);
    return layer;
  }

  /** The ground carries on past its edge, and thins into the haze. */
  private addFade(floor: Region, look: Look | null): void {
    const [outline] = floor;
    const material = this.materialOf(look);
    material.transparent = true;
    material.onBeforeCompile = (shader) => {
      shader.uniforms.farCorner = { value: outline[2] };
      shader.vertexShader = `varying vec2 vPlace;\n${shader.vertexShader}`.replace(
        "#include <uv_vertex>",
        "#include <uv_vertex>\nvPlace = uv;",
      );
      shader.fragmentShader =
        `varying vec2 vPlace;\nuniform vec2 farCorner;\n${shader.fragmentShader}`.replace(
          "#include <color_fragment>",
          `float beyond = distance(vPlace, clamp(vPlace, vec2(0.0), farCorner));
        diffuseColor.a = 0.8 * (1.0 - smoothstep(0.0, ${FADE_METRES}.0, beyond));`,
        );
    };
    const margin = regionOf({ polygon: inset(floor, -FADE_METRES)[0], holes: [outline] });
    this.addLayer(margin, material).renderOrder = 0;
  }
}

/** Soft darkness round the foot of everything, which seats it on the ground. */
function paintOcclusion([width, depth]: Point, site: Site): Texture {
  const sharp = createBrush(OCCLUSION_PIXELS, OCCLUSION_PIXELS);
  sharp.setTransform(OCCLUSION_PIXELS / width, 0, 0, OCCLUSION_PIXELS / depth, 0, 0);
  for (const solid of site.solids) {
    sharp.globalAlpha = solid.kind === "canopy" ? 0.18 : 0.6;
    sharp.beginPath();
    for (const ring of solid.region) {
      sharp.moveTo(...ring[0]);
      for (const point of ring) {
        sharp.lineTo(...point);
      }
    }
    sharp.fill();
  }
  const soft = createBrush(OCCLUSION_PIXELS, OCCLUSION_PIXELS);
  soft.fillStyle = "#fff";
  soft.fillRect(0, 0, OCCLUSION_PIXELS, OCCLUSION_PIXELS);
  soft.filter = `blur(${(0.45 * OCCLUSION_PIXELS) / Math.max(width, depth)}px)`;
  soft.drawImage(sharp.canvas, 0, 0);
  // The outermost pixels are repeated beyond the ground.
  soft.filter = "none";
  soft.strokeStyle = "#fff";
  soft.lineWidth = 4;
  soft.strokeRect(0, 0, OCCLUSION_PIXELS, OCCLUSION_PIXELS);
  const texture = new CanvasTexture(soft.canvas);
  texture.flipY = false;
  texture.generateMipmaps = false;
  texture.minFilter = texture.magFilter;
  texture.repeat.set(1 / width, 1 / depth);
  return texture;
}
