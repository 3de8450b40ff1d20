import { type RefObject, useEffect } from "react";
import { isSame } from "../../editing/json";
import { useSelection } from "../../studio/hooks";
import type { Layout } from "./layout";
import type { Script } from "./script";
import { useWriter } from "./writer";

/** Enough to show a beat's title above its step. */
const MARGIN_PIXELS = 40;

/** Enough to show the place where an event is dropped for a new beat. */
const NEXT_BEAT_PIXELS = 64;

/** Scrolls to what is selected, or else proposed or playing, whenever that is somewhere new. */
export function useFollowing(
  page: RefObject<HTMLElement | null>,
  script: Script,
  layout: Layout,
): void {
  useSelection();
  const [key, name] = useWriter().selection().at(-1) ?? [];
  const playing = script.run?.steps.filter(
    ({ status, beat }) => beat !== null && ["running", "blocked", "failed"].includes(status),
  );
  const beat = key === "beats" ? Number(name) : playing?.at(0)?.beat;
  const step = key === "steps" ? name : key === undefined ? firstOffer(script, layout) : undefined;
  const box = step === undefined ? undefined : layout.boxes.get(step);
  const { y, height } = box ?? layout.bands.find((band) => band.beat === beat) ?? {};
  const margin = box ? MARGIN_PIXELS : 0;
  const isLast = box !== undefined && box.floor + margin > layout.height;
  const foot = margin / 2 + (isLast ? NEXT_BEAT_PIXELS : 0);
  useEffect(() => {
    const pages = page.current?.parentElement;
    if (pages && y !== undefined && height !== undefined) {
      const least = y + height + foot - pages.clientHeight;
      pages.scrollTop = Math.min(Math.max(pages.scrollTop, least), y - margin);
    }
  }, [page, name, y, height, margin, foot]);
}

/** The first step that the planner would add or cast. */
function firstOffer({ isProposal, steps, own }: Script, { boxes }: Layout): string | undefined {
  const isOffered = (name: string): boolean => !isSame(steps.get(name)?.cast, own.get(name)?.cast);
  return isProposal ? [...boxes.keys()].find(isOffered) : undefined;
}
