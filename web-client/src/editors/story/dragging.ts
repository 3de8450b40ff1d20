// Dragging events, objects and steps onto the diagram.
import type { DragEvent, HTMLAttributes } from "react";
import { cited } from "./words";
import type { Cargo, Writer } from "./writer";

/** What lies under the pointer. A beat of null is the band of steps that have none. */
export interface Landing {
  beat: number | null;
  step?: string;
  role?: string;
}

export function dragging(
  writer: Writer,
  kind: Cargo["kind"],
  name: string,
): HTMLAttributes<HTMLElement> {
  return {
    draggable: true,
    onDragStart(event: DragEvent) {
      event.stopPropagation();
      event.dataTransfer.setData("application/x-walkon", name);
      writer.set({ cargo: { kind, name }, remark: null });
    },
    onDragEnd: () => writer.set({ cargo: null, hovered: null, spotlit: null }),
  };
}

/** The value of a data attribute on an element, or on the nearest one around it. */
export function dataAround(target: EventTarget | null, key: string): string | undefined {
  const holder = target instanceof Element ? target.closest(`[data-${key}]`) : null;
  return holder?.getAttribute(`data-${key}`) ?? undefined;
}

/** Says what dropping an object here would do, or why it cannot be done. */
export function foretell(writer: Writer, { kind, name }: Cargo, { step, role }: Landing): void {
  const { steps, casting } = writer;
  const entry = step === undefined ? undefined : steps.get(step);
  if (kind !== "object" || step === undefined || !entry) {
    writer.remark(undefined);
    return;
  }
  const found = casting.roleFor(entry, name, role);
  if (typeof found === "string") {
    writer.remark(found, true);
  } else {
    writer.remark(`${casting.world.titleOf(name)} as “${found.name}” in ${cited(steps, step)}`);
  }
}

export function drop(writer: Writer, { kind, name }: Cargo, { beat, step, role }: Landing): void {
  if (kind === "event") {
    writer.add(name, beat);
  } else if (kind === "step") {
    const selected = writer.selectedSteps();
    void writer.move(selected.includes(name) ? selected : [name], beat);
  } else if (step !== undefined && writer.steps.has(step)) {
    void writer.cast(step, name, role);
  } else {
    writer.bringIn(name);
  }
}
