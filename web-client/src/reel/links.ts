// Addresses that open a world, or one of its takes.
import { copyText } from "../common/clipboard";
import type { Session } from "../connection/session";

/** A take's number, and the tick to stop at. With none it plays. */
export interface TakeCue {
  take: number;
  tick?: number;
}

export function addressOf(world: string, tab?: string | null, take?: number): string {
  return `?${new URLSearchParams({ world, ...(tab && { tab }), ...(take !== undefined && { take: String(take) }) })}`;
}

export function takeInAddress(): TakeCue | null {
  const query = new URLSearchParams(location.search);
  const [take, tick] = ["take", "tick"].map((key) => /^\d{1,15}$/.exec(query.get(key) ?? "")?.[0]);
  return take ? { take: Number(take), tick: tick ? Number(tick) : undefined } : null;
}

/** A world's address, made whole, and to open a take if there is one. */
export function addressAt(address: string, cue: TakeCue | null): string {
  const url = new URL(address, location.href);
  for (const [key, value] of Object.entries(cue ?? {})) {
    url.searchParams.set(key, String(value));
  }
  return url.href;
}

export async function copyLink(session: Session, cue: TakeCue): Promise<void> {
  const world = session.get().liveWorld?.scene.name ?? "";
  const href = addressAt(addressOf(world), cue);
  session.inform((await copyText(href)) ? "The link is copied." : href);
}
