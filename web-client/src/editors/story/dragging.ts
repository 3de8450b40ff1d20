// Dragging events, objects and steps onto the diagram.
import type { DragEvent, HTMLAttributes } from "react";
import { useState } from "react";
import { cited } from "./words";
import type { Cargo, Writer } from "./writer";

/** What lies under the pointer. A beat of null is the band of steps that have none. */
interface Landing {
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

/** The beat that an event or a step would be dropped in, and the handlers of what takes the drop. */
export function useDropping(
  writer: Writer,
  beatAt: (clientY: number) => number | null,
): [number | null | undefined, HTMLAttributes<HTMLElement>] {
  const [aimedAt, setAimedAt] = useState<number | null>();
  const landingOf = ({ target, clientY }: DragEvent): Landing => ({
    beat: beatAt(clientY),
    step: dataAround(target, "step"),
    role: dataAround(target, "role"),
  });
  const onDragOver = (event: DragEvent): void => {
    const { cargo } = writer.get();
    if (cargo) {
      event.preventDefault();
      foretell(writer, cargo, landingOf(event));
      setAimedAt(cargo.kind === "object" ? undefined : beatAt(event.clientY));
    }
  };
  const onDrop = (event: DragEvent): void => {
    const { cargo } = writer.get();
    setAimedAt(undefined);
    if (cargo) {
      event.preventDefault();
      writer.set({ cargo: null });
      drop(writer, cargo, landingOf(event));
    }
  };
  return [aimedAt, { onDragOver, onDrop, onDragLeave: () => setAimedAt(undefined) }];
}

/** Says what dropping an object here would do, or why it cannot be done. */
function foretell(writer: Writer, { kind, name }: Cargo, { step, role }: Landing): void {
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

function drop(writer: Writer, { kind, name }: Cargo, { beat, step, role }: Landing): void {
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
