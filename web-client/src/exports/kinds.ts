// The kinds of export. What makes each is loaded only when it is asked for.
import type { Session } from "../connection/session";
import type { IconName } from "../controls";
import { downloadTake, type TakePart } from "../reel/takes";
import type { Cut } from "../shots/cuts";
import type { Effort } from "./effort";
import type { Made, Order, SceneOptions, VideoOptions } from "./order";
import { type Source, takeNumberOf, takeOf } from "./sources";

export type Settings = VideoOptions & SceneOptions;

export interface Request {
  session: Session;
  source: Source;
  cuts: readonly Cut[];
  settings: Settings;
  effort: Effort;
}

export interface Kind {
  label: string;
  format: string;
  icon: IconName;
  /** Without any, it starts at once. */
  form?: "video" | "scene" | "storyboard";
  make(request: Request): Promise<Made>;
}

export const KINDS: readonly Kind[] = [
  {
    label: "Video",
    format: "MP4",
    icon: "camera",
    form: "video",
    async make(request) {
      const { makeVideo } = await import("./video");
      return makeVideo(await orderOf(request), request.settings, request.effort);
    },
  },
  {
    label: "3D scene",
    format: "GLB",
    icon: "box",
    form: "scene",
    async make(request) {
      const { makeScene } = await import("./gltf/scene");
      return makeScene(await orderOf(request), request.settings, request.effort);
    },
  },
  {
    label: "Storyboard",
    format: "To print",
    icon: "image",
    form: "storyboard",
    async make(request) {
      const { makeStoryboard } = await import("./storyboard");
      return makeStoryboard(await orderOf(request), request.effort);
    },
  },
  {
    label: "Tracks",
    format: "CSV",
    icon: "line",
    make: (request) => download(request, "tracks.csv", "every actor’s place at every tick"),
  },
  {
    label: "Trace",
    format: "JSON Lines",
    icon: "list",
    make: (request) => download(request, "trace.jsonl", "every event and change of state"),
  },
];

async function orderOf({ session, source, cuts, effort }: Request): Promise<Order> {
  const take = await takeOf(source, session, effort);
  const { title, span, open } = source;
  return {
    take,
    title,
    cuts,
    hidden: open?.hidden ?? [],
    // The oldest of the past may have been forgotten meanwhile.
    span: { from: Math.max(span.from, take.first), to: Math.min(span.to, take.last) },
  };
}

async function download(request: Request, part: TakePart, summary: string): Promise<Made> {
  const { session, source, effort } = request;
  const take = await takeNumberOf(source, session, effort);
  const blob = await downloadTake(session, take, part, effort.job("Fetching"));
  return { blob, extension: part, summary };
}
