// Addresses that open a take.
import type { Session } from "../connection/session";

/** A take's number, and the tick to stop at. With none it plays. */
export interface TakeCue {
  take: number;
  tick?: number;
}

export function takeInAddress(): TakeCue | null {
  const query = new URLSearchParams(location.search);
  const [take, tick] = ["take", "tick"].map((key) => /^\d{1,15}$/.exec(query.get(key) ?? "")?.[0]);
  return take ? { take: Number(take), tick: tick ? Number(tick) : undefined } : null;
}

export async function copyLink(session: Session, { take, tick }: TakeCue): Promise<void> {
  const world = session.get().liveWorld?.scene.name ?? "";
  const query = new URLSearchParams({ world, take: String(take) });
  if (tick !== undefined) {
    query.set("tick", String(tick));
  }
  const { href } = new URL(`?${query}`, location.href);
  // A page without TLS has no navigator.clipboard.
  const written = navigator.clipboard?.writeText(href).then(() => true);
  session.inform((await written?.catch(() => false)) ? "The link is copied." : href);
}
