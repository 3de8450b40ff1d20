/** What the viewer tells the figures. */

/** As a world file has it, unchecked. Whatever is missing or odd is drawn from the actor's name. */
export interface FigureLook {
  /** "dog", or else a person. */
  model?: string;
  /** A dog's coat. */
  color?: string;
  top?: string;
  bottom?: string;
  skin?: string;
  hair?: string;
  hairstyle?: string;
  hat?: string;
  outfit?: string;
  height?: unknown;
  build?: string;
  mask?: boolean;
}

export interface Person {
  name: string;
  look: FigureLook;
}

/**
 * One entry per actor, already interpolated, in world coordinates: x east, y north, metres and degrees.
 * In three, a world point is (x, height, -y).
 */
export interface FigureInput {
  /** Its first `count` entries are the actors to draw. */
  ids: Int32Array;
  count: number;
  x: Float32Array;
  y: Float32Array;
  heading: Float32Array;
  vx: Float32Array;
  vy: Float32Array;
  /** Indexes into `symbols`, negative for none. */
  clip: Int32Array;
  posture: Int32Array;
  prop: Int32Array;
  /** The point looked at, NaN for none. */
  gazeX: Float32Array;
  gazeY: Float32Array;
  symbols: readonly string[];
  /** Time is going backwards, and so must strides and gestures. */
  rewinds?: boolean;
  /** For a prop that is named after a type of thing, that type's model. */
  propModels?: ReadonlyMap<string, string>;
}

export function symbolAt(input: FigureInput, index: number): string | undefined {
  return index < 0 ? undefined : input.symbols[index];
}

export function propOf(input: FigureInput, actor: number): string | undefined {
  const name = symbolAt(input, input.prop[actor]);
  return name === undefined ? undefined : (input.propModels?.get(name) ?? name);
}
