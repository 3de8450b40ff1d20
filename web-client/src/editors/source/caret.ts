import { Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect } from "react";
import { entryAround } from "../../editing/changes";
import { isWithin, pointerOf } from "../../editing/json";
import { useTools } from "../../studio/context";
import { useSelection, useSlice } from "../../studio/hooks";
import { SURFACE, showCarets } from "./colleagues";
import type { Manuscript } from "./manuscript";
import { locate, outlineOf, pathAt } from "./outline";

const SELECT_AFTER_MS = 200;

export function goTo(view: EditorView, anchor: number, isOwn: boolean): void {
  const selection = { anchor: Math.min(anchor, view.state.doc.length) };
  view.dispatch({
    selection,
    annotations: Transaction.remote.of(!isOwn),
    effects: EditorView.scrollIntoView(selection.anchor, { y: "center" }),
  });
}

/** The caret follows the selection, the selection follows the caret, and colleagues see both. */
export function useCaret(manuscript: Manuscript, isLoaded: boolean): void {
  const { bench, company } = useTools();
  const chief = useSelection().at(-1);
  const cursors = useSlice(company, (state) => state.cursors);
  const { view } = manuscript;

  useEffect(() => view.dispatch({ effects: showCarets.of(cursors) }), [view, cursors]);

  useEffect(() => {
    const { doc, selection } = view.state;
    const text = doc.toString();
    const isThere =
      chief === undefined || isWithin(pointerOf(pathAt(text, selection.main.head)), chief);
    if (isLoaded && !view.hasFocus) {
      const offset = isThere ? selection.main.head : locate(outlineOf(text), chief).from + 1;
      goTo(view, offset, false);
    }
  }, [view, chief, isLoaded]);

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    manuscript.onCaret = () => {
      const { doc, selection } = view.state;
      const { head } = selection.main;
      const line = doc.lineAt(head);
      company.point({ on: SURFACE, at: [line.number, head - line.from] });
      clearTimeout(timer);
      timer = setTimeout(() => {
        const entry = entryAround(pathAt(doc.toString(), head));
        bench.select(...(entry.length > 1 ? [entry] : []));
      }, SELECT_AFTER_MS);
    };
    return () => {
      clearTimeout(timer);
      manuscript.onCaret = null;
      company.point(null);
    };
  }, [manuscript, view, bench, company]);
}
