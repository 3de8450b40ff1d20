import { Refused } from "./link";
import type { JobPush } from "./protocol";
import type { Session } from "./session";

export interface JobOptions {
  onProgress?(done: number, total: number): void;
  signal?: AbortSignal;
}

/** Resolves with the job's result, or with null if it was cancelled. */
export async function runJob<Result>(
  session: Session,
  op: string,
  fields: object,
  { onProgress, signal }: JobOptions = {},
): Promise<Result | null> {
  const { job } = await session.link.request<{ job: number }>(op, fields);
  const cancel = (): void => void session.link.request("cancel", { job }).catch(() => undefined);
  signal?.addEventListener("abort", cancel);
  if (signal?.aborted) {
    cancel();
  }
  const stops: (() => void)[] = [() => signal?.removeEventListener("abort", cancel)];
  const last = await new Promise<JobPush>((resolve, reject) => {
    stops.push(
      session.onPush((push) => {
        if (push.push === "job" && push.job === job) {
          push.state === "running" ? onProgress?.(push.done, push.total) : resolve(push);
        }
      }),
      session.subscribe(() => {
        if (session.get().phase !== "live") {
          reject(new Error("The connection to the daemon was lost."));
        }
      }),
    );
  }).finally(() => {
    for (const stop of stops) {
      stop();
    }
  });
  if (last.state === "failed") {
    throw new Refused(last.error.code, last.error.message);
  }
  return last.state === "done" ? (last.result as Result) : null;
}
