const CLICK_SLOP_PIXELS = 5;
/** A finger rolls as it presses. */
const TAP_SLOP_PIXELS = 10;

/** Where and when something was pointed at. */
export interface Pixel {
  clientX: number;
  clientY: number;
  timeStamp: number;
  pointerType?: string;
}

export function isDrag(from: Pixel, to: Pixel): boolean {
  const slop = from.pointerType === "touch" ? TAP_SLOP_PIXELS : CLICK_SLOP_PIXELS;
  return Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY) > slop;
}

/** Tells a click on the stage from a drag. */
export class Pointer {
  private press: Pixel | null = null;

  constructor(canvas: HTMLElement, onClick: (event: PointerEvent) => void) {
    canvas.addEventListener("pointerdown", (event) => {
      const mayClick = event.isPrimary && event.button === 0;
      this.press = mayClick ? event : null;
    });
    canvas.addEventListener("pointermove", (event) => {
      if (this.press && isDrag(this.press, event)) {
        this.press = null;
      }
    });
    canvas.addEventListener("pointerup", (event) => {
      if (this.press) {
        onClick(event);
      }
      this.press = null;
    });
    canvas.addEventListener("pointercancel", () => {
      this.press = null;
    });
  }

  /** True while a press has not moved far enough to be a drag. */
  get mayBeClick(): boolean {
    return this.press !== null;
  }
}
