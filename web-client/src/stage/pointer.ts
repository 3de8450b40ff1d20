const CLICK_SLOP_PIXELS = 5;

/** Tells a click on the stage from a drag. */
export class Pointer {
  private press: { x: number; y: number } | null = null;

  constructor(canvas: HTMLElement, onClick: (event: PointerEvent) => void) {
    canvas.addEventListener("pointerdown", (event) => {
      const mayClick = event.isPrimary && event.button === 0;
      this.press = mayClick ? { x: event.clientX, y: event.clientY } : null;
    });
    canvas.addEventListener("pointermove", ({ clientX, clientY }) => {
      const { press } = this;
      if (press && Math.hypot(clientX - press.x, clientY - press.y) > CLICK_SLOP_PIXELS) {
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
