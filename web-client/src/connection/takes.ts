// The takes that the daemon stores, and fetching them.
import { type TakeComment, Take as TakeFile } from "../../../protocol/clients/typescript/take";
import type { JobOptions } from "./jobs";
import type { ArcRun, DroppedProp, Scene, ThingState, TraceRecord } from "./protocol";
import type { Session } from "./session";

export type { TakeComment };

export type Take = TakeFile<{
  scene: Scene;
  arc: ArcRun;
  thing: ThingState;
  prop: DroppedProp;
  record: TraceRecord;
}>;

export interface TakeSummary {
  take: number;
  /** Null for a scratch take. */
  name: string | null;
  arc: string | null;
  seed: number;
  first: number;
  last: number;
  bytes: number;
  author: string;
  /** Milliseconds since 1970. */
  time: number;
  /** Grows whenever its name, comments or hidden actors change. */
  edition: number;
  comment_count: number;
  hidden_count: number;
}

export interface TakeNotes extends TakeSummary {
  comments: TakeComment[];
  hidden: string[];
}

export type TakePart = "tracks.csv" | "trace.jsonl";

/** The file of a take in the session's world, or a part of it. Only the file has a total size. */
export async function downloadTake(
  session: Session,
  take: number,
  part: TakePart | null,
  { onProgress, signal }: JobOptions = {},
): Promise<Blob> {
  const world = encodeURIComponent(session.get().world?.scene.name ?? "");
  const response = await session.httpGet(
    `worlds/${world}/takes/${take}${part ? `/${part}` : ""}`,
    signal,
  );
  if (!response.ok) {
    throw new Error((await response.text()).trim() || response.statusText);
  }
  const total = Number(response.headers.get("content-length"));
  let done = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(bytes, controller) {
      done += bytes.length;
      onProgress?.(done, total);
      controller.enqueue(bytes);
    },
  });
  return new Response(response.body?.pipeThrough(counter), { headers: response.headers }).blob();
}

export async function fetchTake(
  session: Session,
  take: number,
  options: JobOptions = {},
): Promise<Take> {
  const file = await downloadTake(session, take, null, options);
  return TakeFile.open(new Uint8Array(await file.arrayBuffer()));
}
