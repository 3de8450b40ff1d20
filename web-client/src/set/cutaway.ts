import { DataTexture, DoubleSide, MeshLambertMaterial, RedFormat } from "three";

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
    const step = Math.ceil((GONE * elapsed) / FADE_SECONDS);
    let changed = false;
    this.absence.forEach((was, piece) => {
      const now = hidden.has(piece) ? Math.min(was + step, GONE) : Math.max(was - step, 0);
      this.absence[piece] = now;
      changed ||= now !== was;
    });
    if (changed) {
      this.texture.needsUpdate = true;
    }
    return changed;
  }
}

function patchVertexShader(source: string): string {
  const declarations = `
    attribute vec2 traits;
    uniform sampler2D absence;
    uniform float dusk;
    varying vec3 vTraits;
  `;
  const body = `
    int piece = int(traits.x + 0.5);
    ivec2 texel = ivec2(piece % ${PIECES_PER_ROW}, piece / ${PIECES_PER_ROW});
    float presence = 1.0 - texelFetch(absence, texel, 0).r;
    vTraits = vec3(presence, traits.y * dusk, position.y);
    if (presence == 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  `;
  return declarations + source.replace("#include <fog_vertex>", `$&${body}`);
}

function patchFragmentShader(source: string): string {
  const body = `
    diffuseColor.a = vTraits.x;
    diffuseColor.rgb *= mix(0.8, 1.0, smoothstep(0.0, 1.6, vTraits.z));
    totalEmissiveRadiance += vTraits.y * vec3(1.0, 0.62, 0.24);
  `;
  return `varying vec3 vTraits;\n${source.replace("#include <color_fragment>", `$&${body}`)}`;
}
