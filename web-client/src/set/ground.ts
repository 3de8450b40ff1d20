import {
  BufferGeometry,
  CanvasTexture,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshLambertMaterial,
  type Texture,
} from "three";
import type { Area, Look, Scene } from "walkon-client";
import {
  areaOf,
  type Bounds,
  boundsOf,
  inset,
  overlap,
  type Point,
  type Region,
  regionOf,
  triangulate,
} from "../common/geometry";
import { groupBy } from "../common/lists";
import { fillRegion } from "./floorplan";
import { rectangle } from "./kit";
import { entryOf, lookColor, lookWord, shade } from "./looks";
import type { Site } from "./site";
import type { Solid } from "./solids";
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

  constructor(scene: Scene, solids: readonly Solid[], pools: Site["pools"]) {
    const [width, depth] = scene.ground.size;
    const floor = [rectangle([width / 2, depth / 2], width, depth)];
    this.occlusion = paintOcclusion(scene.ground.size, solids);
    this.addLayer([floor], this.materialOf(scene.ground.look));
    this.addFade(floor, scene.ground.look);
    for (const zones of layersOf(scene.zones)) {
      const regions = zones.map(regionOf);
      const kerb = this.materialOf({ model: "plain" });
      kerb.color = shade(kerb.color, 0.72);
      this.addLayer(
        regions.map((region) => inset(region, -KERB_METRES)),
        kerb,
      );
      this.addLayer(regions, this.materialOf(zones[0].look));
    }
    if (pools.length > 0) {
      const water = this.materialOf({ model: "water" });
      water.aoMap = null;
      const surface = new Mesh(flatGeometry(pools), water);
      surface.receiveShadow = true;
      this.object.add(surface);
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
  private addLayer(regions: readonly Region[], material: MeshLambertMaterial): Mesh {
    const layer = new Mesh(flatGeometry(regions.map((region) => ({ region, z: 0 }))), material);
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
    this.addLayer([margin], material).renderOrder = 0;
  }
}

/** The zones that have a look, in groups that can be painted at once. Smaller ones lie on top. */
function layersOf(zones: readonly Area[]): Area[][] {
  const size = (zone: Area): number => Math.abs(areaOf(zone.polygon));
  const laid: { zone: Area; bounds: Bounds; depth: number }[] = [];
  for (const zone of zones.filter(({ look }) => look !== null).sort((a, b) => size(b) - size(a))) {
    const bounds = boundsOf(zone.polygon);
    const beneath = laid.filter((other) => overlap(other.bounds, bounds));
    laid.push({ zone, bounds, depth: Math.max(0, ...beneath.map(({ depth }) => depth + 1)) });
  }
  laid.sort((a, b) => a.depth - b.depth);
  const layers = groupBy(laid, ({ zone, depth }) => JSON.stringify([depth, zone.look]));
  return [...layers.values()].map((layer) => layer.map(({ zone }) => zone));
}

/** Soft darkness round the foot of everything, which seats it on the ground. */
function paintOcclusion([width, depth]: Point, solids: readonly Solid[]): Texture {
  const sharp = createBrush(OCCLUSION_PIXELS, OCCLUSION_PIXELS);
  sharp.setTransform(OCCLUSION_PIXELS / width, 0, 0, OCCLUSION_PIXELS / depth, 0, 0);
  // What is smaller than a pixel would leave a square stain.
  const pixelMetres = Math.max(width, depth) / OCCLUSION_PIXELS;
  for (const solid of solids.filter(({ bounds }) => bounds.right - bounds.left > 2 * pixelMetres)) {
    sharp.globalAlpha = solid.kind === "canopy" ? 0.18 : 0.6;
    fillRegion(sharp, solid.region);
  }
  const soft = createBrush(OCCLUSION_PIXELS, OCCLUSION_PIXELS);
  soft.fillStyle = "#fff";
  soft.fillRect(0, 0, OCCLUSION_PIXELS, OCCLUSION_PIXELS);
  soft.filter = `blur(${Math.max(0.45 / pixelMetres, 0.8)}px)`;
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
