import { type RefObject, useEffect, useRef } from "react";
import { type Path, pointerOf } from "../../editing/json";
import { useSlice } from "../../studio/hooks";
import { useWriter } from "./writer";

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
      const control = holder.current?.querySelector<HTMLElement>("input, textarea, button, select");
      control?.focus({ preventScroll: true });
      if (control instanceof HTMLInputElement) {
        control.select();
      }
      writer.set({ wantsFocus: null });
    }
  }, [isWanted, writer]);
  return holder;
}
