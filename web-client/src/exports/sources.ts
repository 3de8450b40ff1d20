// What is exported: which take, which part of it, and through which cameras.
import { type Mark, type Scene, type Take, titleOf } from "walkon-client";
import type { Session } from "../connection/session";
import type { Option } from "../controls";
import { isSame } from "../editing/json";
import type { Range } from "../reel/range";
import { fetchTake } from "../reel/takes";
import { type Cut, cutsOf } from "../shots/cuts";
import type { Studio } from "../studio/context";
import type { Effort } from "./effort";

/** The open take, or else a stretch of the timeline that is yet to be made one. */
export interface Source {
  title: string;
  /** The world as it is now. */
  scene: Scene;
  span: Range;
  marks: readonly Mark[];
  epoch: number;
  /** Whether the view has the world's present cameras, and not the take's. */
  isRecut: boolean;
  open: { take: number; file: Take; hidden: readonly string[] } | null;
}

export interface CameraChoice extends Option {
  cuts: readonly Cut[];
}

export function sourceOf({ reel, cutting }: Studio, scene: Scene): Source {
  const { take, range, marks, epoch } = reel.get();
  const usual = reel.usualSpan();
  const { from, to } = take ? (range ?? { from: take.file.first, to: take.file.last }) : usual;
  const arc = scene.arcs.find(({ name }) => name === usual.arc);
  const title = [titleOf(scene), take?.name ?? (arc && titleOf(arc))].filter(Boolean).join(" – ");
  return {
    title,
    scene,
    span: { from, to },
    marks,
    epoch,
    isRecut: cutting.get().isRecut,
    open: take,
  };
}

/** The first is the one to offer: the shot list that is on view. */
export function cameraChoices({ scene, span, marks, isRecut, open }: Source): CameraChoice[] {
  const present = cutsOf(scene, marks);
  const own = open ? cutsOf(open.file.sceneAt(span.to), marks) : [];
  const lists = [
    { value: "take", label: "The take’s own shot list", cuts: own },
    {
      value: "world",
      label: "The world’s shot list, as it is now",
      cuts: isSame(own, present) ? [] : present,
    },
  ];
  if (isRecut) {
    lists.reverse();
  }
  const cameras = (scene.cameras ?? []).map((camera) => {
    const shot = {
      name: camera.name,
      title: null,
      camera: camera.name,
      arc: null,
      beat: null,
      step: null,
      time: 0,
    };
    return {
      value: `camera ${camera.name}`,
      label: `Only “${titleOf(camera)}”`,
      cuts: [{ shot, camera, from: span.from, to: Infinity }],
    };
  });
  const automatic = { value: "automatic", label: "Automatic: follows the story", cuts: [] };
  return [...lists.filter(({ cuts }) => cuts.length > 0), automatic, ...cameras];
}

/** With no take open, it records one that is not listed. */
export async function takeNumberOf(
  source: Source,
  session: Session,
  effort: Effort,
): Promise<number> {
  if (source.open) {
    return source.open.take;
  }
  const fields = { ...source.span, epoch: source.epoch };
  const saved = await session.client.job("save_take", fields, effort.job("Recording"));
  if (!saved) {
    throw new Error("The recording was cancelled.");
  }
  return saved.take;
}

export async function takeOf(source: Source, session: Session, effort: Effort): Promise<Take> {
  return (
    source.open?.file ??
    fetchTake(session, await takeNumberOf(source, session, effort), effort.job("Fetching the take"))
  );
}
