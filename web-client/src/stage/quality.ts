export interface Grade {
  /** The most device pixels to draw for each CSS pixel. */
  pixelRatio: number;
  shadowPixels: number;
}

/** Even the last must make a good screenshot. */
const GRADES: readonly Grade[] = [
  { pixelRatio: 2, shadowPixels: 4096 },
  { pixelRatio: 1.5, shadowPixels: 2048 },
  { pixelRatio: 1, shadowPixels: 2048 },
  { pixelRatio: 1, shadowPixels: 1536 },
];

const SLOW_FRAME_SECONDS = 1 / 28;
const TRIAL_SECONDS = 2;
const MIN_TRIAL_FRAMES = 5;

/** Steps the picture's quality down for as long as frames are slow. */
export class Quality {
  /** Whether the processor draws, for want of a graphics card. */
  readonly isSoftware: boolean;
  private index: number;
  private frames: number[] = [];

  constructor(gl: WebGL2RenderingContext) {
    const info = gl.getExtension("WEBGL_debug_renderer_info");
    const renderer = String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
    this.isSoftware = /swiftshader|llvmpipe|software|basic render/i.test(renderer);
    this.index = this.isSoftware ? GRADES.length - 1 : 0;
  }

  get grade(): Grade {
    return GRADES[this.index];
  }

  /** Takes the time between two frames. */
  observe(seconds: number): void {
    this.frames.push(seconds);
    const total = this.frames.reduce((sum, frame) => sum + frame, 0);
    if (total < TRIAL_SECONDS || this.frames.length < MIN_TRIAL_FRAMES) {
      return;
    }
    // The median, so that a hidden tab or one long stall counts for nothing.
    const typical = this.frames.sort((a, b) => a - b)[this.frames.length >> 1];
    const isTooSlow = typical > SLOW_FRAME_SECONDS && this.index < GRADES.length - 1;
    this.frames = [];
    this.index += Number(isTooSlow);
  }
}
