// The takes that the daemon stores, and fetching them.
import { type JobOptions, Take } from "walkon-client";
import type { Session } from "../connection/session";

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
  return Take.open(new Uint8Array(await file.arrayBuffer()));
}
