import { type RefObject, useEffect, useRef } from "react";
import { useSelection, useSlice } from "../editing/hooks";
import { type Path, pointerOf } from "../editing/json";
import type { Layout } from "./layout";
import type { Script } from "./script";
import { useWriter } from "./writer";

/** Enough to show a beat's title above its step. */
const MARGIN_PIXELS = 40;

/** Scrolls to what is selected, or else to what is playing, whenever that is somewhere new. */
export function useFollowing(
  page: RefObject<HTMLElement | null>,
  { run }: Script,
  layout: Layout,
): void {
  useSelection();
  const [key, name] = useWriter().selection().at(-1) ?? [];
  const playing = run?.steps.filter(
    ({ status, beat }) => beat !== null && ["running", "blocked", "failed"].includes(status),
  );
  const beat = key === "beats" ? Number(name) : playing?.at(0)?.beat;
  const box =
    key === "steps" ? layout.boxes.get(name) : layout.bands.find((band) => band.beat === beat);
  const { y, height } = box ?? {};
  const margin = key === "steps" ? MARGIN_PIXELS : 0;
  useEffect(() => {
    const pages = page.current?.parentElement;
    if (pages && y !== undefined && height !== undefined) {
      const least = y + height + margin / 2 - pages.clientHeight;
      pages.scrollTop = Math.min(Math.max(pages.scrollTop, least), y - margin);
    }
  }, [page, name, y, height, margin]);
}

/** The first control in the element takes the keyboard whenever the writer asks for that path. */
export function useFocusOnRequest<Holder extends Element>(path: Path): RefObject<Holder | null> {
  const writer = useWriter();
  const holder = useRef<Holder>(null);
  const isWanted = useSlice(
    writer,
    ({ wantsFocus }) => wantsFocus !== null && pointerOf(wantsFocus) === pointerOf(path),
  );
  useEffect(() => {
    if (isWanted) {
      const control = holder.current?.querySelector<HTMLElement>("input, button, select");
      control?.focus({ preventScroll: true });
      if (control instanceof HTMLInputElement) {
        control.select();
      }
      writer.set({ wantsFocus: null });
    }
  }, [isWanted, writer]);
  return holder;
}
