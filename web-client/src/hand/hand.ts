import type { Fields } from "walkon-client";
import { distance, type Point } from "../common/geometry";
import { Latest } from "../common/latest";
import { isDrag, type Pixel } from "../common/pointer";
import type { Studio } from "../studio/context";

const HOLD_MS = 350;
const LINE_STEP_METRES = 0.25;
const MAX_LINE_POINTS = 256;

/** What the hand needs of the stage. */
export interface Reach {
  groundAt(pixel: Pixel): Point | undefined;
  objectAt(pixel: Pixel): number | undefined;
  /** While the hand has the first pointer, the camera leaves it alone. */
  claimPointer(isClaimed: boolean): void;
  redraw(): void;
}

type Gesture =
  | { kind: "press"; object: string; from: Pixel; timer: number }
  | { kind: "carry"; object: string; from: Pixel; isHeld: boolean }
  | { kind: "line" };

/** Turns presses on the stage into the gestures: touch; grasp, carry and drop; and draw. */
export class Hand {
  /** Where what is carried or dragged in would land. */
  landing: Point | null = null;
  /** The line that is being drawn. */
  line: readonly Point[] = [];
  private gesture: Gesture | null = null;
  private readonly carries = new Latest<Fields<"carry">>((fields) =>
    this.studio.session.ask("carry", fields),
  );

  constructor(
    private readonly canvas: HTMLElement,
    private readonly studio: Studio,
    private readonly reach: Reach,
  ) {
    // It captures, to decide before the camera's controls do.
    canvas.addEventListener("pointerdown", (event) => this.press(event), { capture: true });
    canvas.addEventListener("pointermove", (event) => event.isPrimary && this.move(event));
    canvas.addEventListener("pointerup", (event) => event.isPrimary && this.lift(event));
    canvas.addEventListener("pointercancel", () => this.finish());
    studio.session.subscribe(() => studio.session.get().phase !== "live" && this.end());
  }

  /** Whether the press that is under way is a gesture, and so no click. */
  get isBusy(): boolean {
    return this.gesture !== null;
  }

  /** Marks where something from the palette would land. Returns that place. */
  hover(pixel: Pixel | null): Point | null {
    const isOverStage =
      pixel && document.elementFromPoint(pixel.clientX, pixel.clientY) === this.canvas;
    this.landing = (isOverStage && this.reach.groundAt(pixel)) || null;
    this.reach.redraw();
    return this.landing;
  }

  private press(event: PointerEvent): void {
    const { tool, aim } = this.studio.view.get();
    if (!event.isPrimary || event.button !== 0) {
      // A second finger means the camera.
      this.finish();
      return;
    }
    const object = tool === "hand" && !aim ? this.movableAt(event) : undefined;
    if (object !== undefined) {
      const timer = window.setTimeout(() => this.grasp(object, event), HOLD_MS);
      this.gesture = { kind: "press", object, from: event, timer };
    } else if (tool === "draw" && !aim) {
      this.gesture = { kind: "line" };
      this.extendLine(event);
    }
    this.reach.claimPointer(this.isBusy);
  }

  private move(event: PointerEvent): void {
    if (this.gesture?.kind === "press" && isDrag(this.gesture.from, event)) {
      clearTimeout(this.gesture.timer);
      void this.grasp(this.gesture.object, this.gesture.from);
    }
    const { gesture } = this;
    if (gesture?.kind === "line") {
      // A slow frame gathers many moves into one event.
      for (const step of [...(event.getCoalescedEvents?.() ?? []), event]) {
        this.extendLine(step);
      }
    } else if (gesture?.kind === "carry" && (this.landing || isDrag(gesture.from, event))) {
      this.landing = this.reach.groundAt(event) ?? this.landing;
      this.carry();
    } else if (!gesture && event.buttons === 0) {
      const isOverMovable = this.studio.view.get().tool === "hand" && this.movableAt(event);
      this.canvas.dataset.hand = isOverMovable ? "over" : "";
    }
  }

  private lift(event: PointerEvent): void {
    const { gesture, line } = this;
    const { session } = this.studio;
    // On a slow machine the timer may beat a quick lift to the page, so the events' own times decide.
    const isTap =
      gesture?.kind !== "line" &&
      !this.landing &&
      gesture &&
      event.timeStamp - gesture.from.timeStamp < HOLD_MS;
    this.finish();
    if (isTap || gesture?.kind === "press") {
      session.sendNow("touch", { object: gesture.object });
    } else if (line.length > 1) {
      session.sendNow("draw", { points: thin(line) });
    }
  }

  /** Sets down whatever is held. */
  private finish(): void {
    const { gesture, landing } = this;
    this.end();
    if (gesture?.kind === "carry") {
      this.studio.session.sendNow("drop", { object: gesture.object, at: landing ?? undefined });
    }
  }

  private end(): void {
    if (this.gesture?.kind === "press") {
      clearTimeout(this.gesture.timer);
    }
    this.gesture = null;
    this.landing = null;
    this.line = [];
    this.carries.cancel();
    this.canvas.dataset.hand = "";
    this.reach.claimPointer(false);
    this.reach.redraw();
  }

  private async grasp(object: string, from: Pixel): Promise<void> {
    const gesture: Gesture = { kind: "carry", object, from, isHeld: false };
    this.gesture = gesture;
    this.canvas.dataset.hand = "holding";
    gesture.isHeld = (await this.studio.session.ask("grasp", { object })) !== null;
    if (this.gesture === gesture) {
      if (gesture.isHeld) {
        this.carry();
      } else {
        this.end();
      }
    }
  }

  private carry(): void {
    const { gesture, landing } = this;
    if (gesture?.kind === "carry" && gesture.isHeld && landing) {
      this.carries.offer({ object: gesture.object, to: landing });
    }
    this.reach.redraw();
  }

  private extendLine(pixel: Pixel): void {
    const point = this.reach.groundAt(pixel);
    const last = this.line.at(-1);
    if (point && (!last || distance(last, point) > LINE_STEP_METRES)) {
      this.line = [...this.line, point];
      this.reach.redraw();
    }
  }

  private movableAt(pixel: Pixel): string | undefined {
    const object = this.studio.session.get().world?.scene.objects[this.reach.objectAt(pixel) ?? -1];
    return object?.kind === "actor" || object?.loose ? object.name : undefined;
  }
}

/** No more points than the daemon takes, with both ends. */
function thin(line: readonly Point[]): Point[] {
  const count = Math.min(line.length, MAX_LINE_POINTS);
  return Array.from(
    { length: count },
    (_, at) => line[Math.round((at * (line.length - 1)) / (count - 1))],
  );
}
