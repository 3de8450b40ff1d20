import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  type VideoCodec,
  WebMOutputFormat,
} from "mediabunny";
import { filmDetail } from "../figures/detail";
import { type Breakdown, withBreakdown } from "./breakdown";
import type { Effort } from "./effort";
import {
  aspectOf,
  checkVideoLength,
  framesOf,
  type Made,
  type Order,
  secondsOf,
  sizeOf,
  type VideoOptions,
} from "./order";
import { Projector, type Size } from "./projector";
import { exposureOf, setupAt } from "./setup";
import { drawSlate, drawSubtitles, timecodeOf } from "./titles";

/** In order of preference. Only the first goes into an MP4. */
const CODECS: VideoCodec[] = ["avc", "vp9", "vp8"];

/** A crowd is all fine detail, and a browser's encoder is a hasty one. */
const BITS_PER_PIXEL = 0.3;
/** At lower rates each frame differs more from the last, and needs more bits. */
const LEAST_RATE_FOR_BITS = 24;

interface Encoding extends Size {
  codec: VideoCodec;
  quality: Quality;
  rate: number;
}

/** Gives each frame's number while a canvas holds it. */
type Frames = AsyncGenerator<{ frame: number; isCut: boolean }>;

/** An MP4, or a WebM where the browser has no H.264. */
export async function makeVideo(
  order: Order,
  options: VideoOptions,
  effort: Effort,
): Promise<Made> {
  const encoding = await chooseEncoding(order, options);
  const { width, height } = encoding;
  return withBreakdown({ ...order, detail: filmDetail(height) }, effort, async (breakdown) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const frames = drawFrames(order, options, breakdown, canvas, effort);
    return {
      ...(await encode(canvas, frames, encoding, order.title)),
      summary: `${framesOf(order, options.rate).count} frames of ${width} × ${height}`,
    };
  });
}

async function encode(
  canvas: HTMLCanvasElement,
  frames: Frames,
  { codec, quality, rate }: Encoding,
  title: string,
): Promise<Omit<Made, "summary">> {
  const format =
    codec === "avc" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, quality });
  output.addVideoTrack(source, { frameRate: rate });
  output.setMetadataTags({ title });
  await output.start();
  try {
    for await (const { frame, isCut } of frames) {
      await source.add(frame / rate, 1 / rate, isCut ? { keyFrame: true } : {});
    }
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
  return {
    blob: new Blob([output.target.buffer ?? ""], { type: format.mimeType }),
    extension: format.fileExtension.slice(1),
  };
}

async function chooseEncoding(order: Order, { longSide, rate }: VideoOptions): Promise<Encoding> {
  const size = sizeOf(aspectOf(order), longSide);
  const bitrate = Math.round(
    size.width * size.height * Math.max(rate, LEAST_RATE_FOR_BITS) * BITS_PER_PIXEL,
  );
  checkVideoLength(secondsOf(order), bitrate);
  if (!isSecureContext) {
    throw new Error("Browsers make video only on pages that come over HTTPS or from localhost.");
  }
  const quality = new Quality({ bitrate });
  const codec = await getFirstEncodableVideoCodec(CODECS, { ...size, quality, frameRate: rate });
  if (!codec) {
    throw new Error(`This browser cannot encode video of ${size.width} × ${size.height} pixels.`);
  }
  return { ...size, codec, quality, rate };
}

async function* drawFrames(
  order: Order,
  { rate, hasSubtitles, hasSlate }: VideoOptions,
  { reenactment, setups, lines }: Breakdown,
  canvas: HTMLCanvasElement,
  effort: Effort,
): Frames {
  const brush = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  const { count, tickOf } = framesOf(order, rate);
  const projector = new Projector(reenactment, effort.breathe);
  try {
    for await (const frame of effort.count(`Rendering ${count} frames`, count, canvas)) {
      const tick = tickOf(frame);
      const setup = setupAt(setups, tick);
      const exposure = exposureOf(setup, tick);
      await projector.project(exposure, brush);
      if (hasSubtitles) {
        drawSubtitles(
          brush,
          lines.filter(({ from, to }) => from <= tick && tick < to),
        );
      }
      if (hasSlate) {
        const shot = `${setup.number}  ${setup.title ?? setup.camera}`;
        drawSlate(brush, shot, `${Math.round(exposure.pose.lens)} mm  ${timecodeOf(frame, rate)}`);
      }
      yield { frame, isCut: setup !== setupAt(setups, tickOf(frame - 1)) };
    }
  } finally {
    projector.dispose();
  }
}
