import type { KeyboardEvent } from "react";
import { cheapest } from "../../common/lists";
import { dataAround } from "./dragging";
import type { Layout } from "./layout";
import { TIE_KINDS } from "./order";
import type { Writer } from "./writer";

const ARROWS: Readonly<Record<string, readonly [across: number, down: 0 | 1 | -1]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function pressOnBoard(writer: Writer, layout: Layout, event: KeyboardEvent): void {
  const { key, altKey, ctrlKey, metaKey, target, currentTarget } = event;
  if ((target as Element).closest("input, dialog, .popover")) {
    return;
  }
  const step = dataAround(target, "step") ?? writer.selectedSteps().at(-1);
  const isOwn = step !== undefined && writer.steps.has(step);
  const arrow = ARROWS[key];
  const object = (target as Element).closest(".cast-strip")
    ? dataAround(target, "object")
    : undefined;
  if (key === "Delete" || key === "Backspace") {
    if (object === undefined) {
      deleteSelection(writer);
    } else {
      writer.dismiss(object);
    }
    currentTarget.querySelector<HTMLElement>(".pages")?.focus();
  } else if (key === "Escape") {
    writer.select();
    // Escape may be meant for a pick in the 3D view as well.
    return;
  } else if (isOwn && key === "F2") {
    writer.set({ renaming: step });
  } else if (isOwn && key === "d" && (ctrlKey || metaKey)) {
    writer.duplicate(step);
    writer.set({ wantsFocus: writer.pathOf(writer.selectedSteps()[0]) });
  } else if (isOwn && altKey && arrow?.[1]) {
    writer.nudge(step, arrow[1]);
    writer.set({ wantsFocus: writer.pathOf(step) });
  } else if (arrow && !altKey) {
    const next = neighbourOf(layout, step, arrow);
    if (next !== undefined) {
      writer.select(next);
      writer.set({ wantsFocus: writer.pathOf(next) });
    }
  } else {
    return;
  }
  event.preventDefault();
}

/** An edge is selected as the path of its step, its key and what it names. */
function deleteSelection(writer: Writer): void {
  const [section, step, key, other, object] = writer.selection().at(-1) ?? [];
  const kind = TIE_KINDS.find((each) => each === key);
  if (section === "steps" && kind && writer.steps.has(step)) {
    writer.untie({ step, kind, other });
  } else if (section === "steps" && key === "cast" && writer.steps.has(step)) {
    void writer.uncast(step, other, object);
    writer.select(step);
  } else {
    writer.remove(writer.selectedSteps());
  }
}

function neighbourOf(
  { boxes }: Layout,
  step: string | undefined,
  [across, down]: readonly [number, number],
): string | undefined {
  const names = [...boxes.keys()];
  const from = step === undefined ? undefined : boxes.get(step);
  if (step === undefined || !from) {
    return names[0];
  }
  if (across !== 0) {
    return names[names.indexOf(step) + across];
  }
  const line = [...boxes].filter(([, box]) => box.line === from.line + down);
  return cheapest(line, ([, { column }]) => Math.abs(column - from.column))?.[0];
}
