import { DataTexture, DoubleSide, MeshLambertMaterial, RedFormat } from "three";
import { Fades } from "../common/fades";
import { PAINTED_WINDOWS } from "./facade";

const PIECES_PER_ROW = 256;
const FADE_SECONDS = 0.25;
const GONE = 255;

/**
 * The one material of all scenery. Any piece of it can fade out, to show what is behind, and
 * still cast its shadow. Fading uses the samples of antialiasing, so nothing needs sorting.
 */
export class Cutaway {
  readonly material = new MeshLambertMaterial({
    vertexColors: true,
    alphaToCoverage: true,
    shadowSide: DoubleSide,
  });
  /** From 0 by day to 1 at night, when lamps and windows are lit. */
  readonly dusk = { value: 0 };
  private readonly absence: Uint8Array;
  private readonly texture: DataTexture;
  private readonly fades = new Fades(FADE_SECONDS, (piece, absence) => {
    this.absence[piece] = absence * GONE;
    this.texture.needsUpdate = true;
  });

  constructor(pieceCount: number) {
    const rows = Math.ceil(pieceCount / PIECES_PER_ROW);
    this.absence = new Uint8Array(rows * PIECES_PER_ROW);
    this.texture = new DataTexture(this.absence, PIECES_PER_ROW, rows, RedFormat);
    this.texture.needsUpdate = true;
    this.material.onBeforeCompile = (shader) => {
      shader.uniforms.absence = { value: this.texture };
      shader.uniforms.dusk = this.dusk;
      shader.vertexShader = patchVertexShader(shader.vertexShader);
      shader.fragmentShader = patchFragmentShader(shader.fragmentShader);
    };
    this.material.addEventListener("dispose", () => this.texture.dispose());
  }

  isGone(piece: number): boolean {
    return this.absence[piece] > GONE / 2;
  }

  /** Fades these pieces out and all others in. Returns whether anything changed. */
  fade(hidden: ReadonlySet<number>, elapsed: number): boolean {
    return this.fades.advance(hidden, elapsed);
  }
}

function patchVertexShader(source: string): string {
  const declarations = `
    attribute vec4 traits;
    uniform sampler2D absence;
    varying vec3 vTraits;
    varying vec2 vBay;
  `;
  const body = `
    int piece = int(traits.x + 0.5);
    ivec2 texel = ivec2(piece % ${PIECES_PER_ROW}, piece / ${PIECES_PER_ROW});
    float presence = 1.0 - texelFetch(absence, texel, 0).r;
    vTraits = vec3(presence, traits.y, position.y);
    vBay = traits.zw;
    if (presence == 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  `;
  return declarations + source.replace("#include <fog_vertex>", `$&${body}`);
}

function patchFragmentShader(source: string): string {
  const body = `
    float glow = vTraits.y + paintWindows(vBay, diffuseColor.rgb);
    diffuseColor.a = vTraits.x;
    diffuseColor.rgb *= mix(0.8, 1.0, smoothstep(0.0, 1.6, vTraits.z));
    totalEmissiveRadiance += glow * dusk * vec3(1.0, 0.62, 0.24);
  `;
  const declarations = `
    uniform float dusk;
    varying vec3 vTraits;
    varying vec2 vBay;
    ${PAINTED_WINDOWS}
  `;
  return declarations + source.replace("#include <color_fragment>", `$&${body}`);
}
