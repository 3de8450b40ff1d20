const INPUTS = ["pointerdown", "pointermove", "keydown", "wheel", "dragover", "input"];
/** How long after the last input the hand is taken to be at rest. */
const LULL_SECONDS = 0.7;
const MAX_HOLD_SECONDS = 4;

/**
 * Without a graphics card the whole page stands still while a frame is drawn. So the picture waits
 * while an author's hands are busy in an editor.
 */
export class Courtesy {
  private inputAt = -Infinity;
  private drawnAt = 0;

  constructor() {
    const note = ({ target }: Event): void => {
      if (target instanceof Element && target.closest(".pane, .author-bar")) {
        this.inputAt = performance.now() / 1000;
      }
    };
    for (const input of INPUTS) {
      addEventListener(input, note, { capture: true, passive: true });
    }
  }

  /** Whether to draw now. */
  allows(now: number): boolean {
    const isDue = now - this.inputAt > LULL_SECONDS || now - this.drawnAt > MAX_HOLD_SECONDS;
    this.drawnAt = isDue ? now : this.drawnAt;
    return isDue;
  }
}
