import { useCallback, useEffect, useRef, useState } from "react";
import { type BehaviorNode, type Cast, namesIn, type TraceRecord } from "walkon-client";
import { sentence } from "../../editing/wording";
import { useTools } from "../../studio/context";
import { usePolling } from "../../studio/polling";

export interface Run {
  status: "waiting" | "running" | "done" | "failed";
  /** How it stands, for the author. */
  words: string;
  ticket?: number;
  id?: number;
  /** In simulated seconds. */
  started?: number;
  /** One of those whom it controls. */
  lead?: string;
}

export interface Trial {
  run: Run | null;
  /** Of the running event. */
  tree: BehaviorNode | null;
  start(cast: Cast, given: object): Promise<void>;
  stop(): void;
}

const ENDINGS = {
  failed: "It failed",
  preempted: "Something more urgent took over",
  stopped: "It was stopped",
};

/** Commands an event, and follows it to its end. */
export function useTrial(event: string): Trial {
  const { session, draft, view } = useTools();
  const [run, setRun] = useState<Run | null>(null);
  const latest = useRef(run);
  const show = useCallback((next: Run | null) => {
    latest.current = next;
    setRun(next);
  }, []);
  useEffect(() => {
    let epoch = session.get().status?.epoch;
    return session.onPush((push) => {
      const titleOf = (name: string) => session.get().world?.titleOf(name) ?? name;
      if (push.push === "status" && push.epoch !== epoch) {
        epoch = push.epoch;
        show(null);
      } else if (push.push === "trace" && latest.current) {
        show(
          push.records.reduce((sofar, record) => follow(sofar, record, titleOf), latest.current),
        );
      }
    });
  }, [session, show]);

  const lead = run?.status === "running" ? run.lead : undefined;
  const ask = useCallback(
    async () => (lead ? ((await session.get().world?.why(lead))?.tree ?? null) : null),
    [session, lead],
  );
  const tree = usePolling(ask);
  useEffect(() => {
    if (lead) {
      view.set({ selected: lead, camera: "follow" });
    }
  }, [view, lead]);

  const start: Trial["start"] = async (cast, given) => {
    show({ status: "waiting", words: "Casting…" });
    await draft.settled();
    try {
      const request = { event, cast, with: given };
      const { ticket } = await session.link.request("command", request);
      show({ status: "waiting", words: "Waiting for the cast…", ticket });
      if (session.get().status?.paused) {
        session.send("resume");
      }
    } catch (error) {
      show({ status: "failed", words: sentence(`It cannot start: ${(error as Error).message}`) });
    }
  };
  const stop = (): void => (lead ? session.sendNow("stop", { actor: lead }) : show(null));
  return { run, tree: lead ? tree : null, start, stop };
}

function follow(run: Run, record: TraceRecord, titleOf: (name: string) => string): Run {
  const isOwn = "ticket" in record && record.ticket !== undefined && record.ticket === run.ticket;
  if (record.kind === "dropped" && isOwn) {
    return { status: "failed", words: sentence(`It cannot start: ${record.why}`) };
  }
  if (record.kind === "start" && isOwn) {
    const parts = Object.entries(record.cast).flatMap(([role, part]) =>
      namesIn(part).map((name) => `${titleOf(name)} as ${role}`),
    );
    const words = sentence(parts.length > 0 ? `Running, with ${parts.join(", ")}` : "Running");
    return { status: "running", words, id: record.id, started: record.t, lead: record.holds[0] };
  }
  if (record.kind === "take" && record.id === run.id) {
    return { ...run, lead: run.lead ?? record.object };
  }
  if (record.kind === "end" && record.id === run.id) {
    const { outcome, why, t } = record;
    const took = `${(t - (run.started ?? t)).toFixed(1)} s`;
    return outcome === "done"
      ? { status: "done", words: `It succeeded, in ${took}.` }
      : {
          status: "failed",
          words: sentence(`${ENDINGS[outcome]} after ${took}${why ? `: ${why}` : ""}`),
        };
  }
  return run;
}
