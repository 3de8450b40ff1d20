import { MathUtils } from "three";
import { turnBetween } from "../common/geometry";
import { isTyping } from "../studio/actions";
import type { Studio } from "../studio/context";

/** Each key's push ahead and to the left. Keys go by place, so WASD works on any layout. */
const PUSHES: Record<string, readonly [number, number] | undefined> = {
  KeyW: [1, 0],
  KeyS: [-1, 0],
  KeyA: [0, 1],
  KeyD: [0, -1],
  ArrowUp: [1, 0],
  ArrowDown: [-1, 0],
  ArrowLeft: [0, 1],
  ArrowRight: [0, -1],
};
const TURNS: Record<string, number | undefined> = { KeyQ: 1, KeyE: -1 };
const TURN_RADIANS_PER_SECOND = 1.9;
/** A smaller change of heading is not worth a request. */
const LEAST_CHANGE_RADIANS = 0.04;

/** Walks the played actor by the keys that are down, relative to the camera. */
export class Steering {
  private readonly down = new Set<string>();
  private isRunning = false;
  private sent: { actor: string | null; radians: number; isRunning: boolean } | null = null;

  /** `facing` gives the way that the camera looks, in radians. */
  constructor(
    private readonly studio: Studio,
    private readonly facing: () => number,
  ) {
    // It captures, because the camera's controls want the arrows too.
    window.addEventListener("keydown", (event) => this.press(event), { capture: true });
    window.addEventListener("keyup", (event) => this.lift(event));
    window.addEventListener("blur", () => {
      this.down.clear();
      this.update();
    });
  }

  get isWalking(): boolean {
    return this.sent !== null;
  }

  /** How far the keys turn the camera in so many seconds, in radians. */
  turn(seconds: number): number {
    const sense = [...this.down].reduce((sum, code) => sum + (TURNS[code] ?? 0), 0);
    return sense * TURN_RADIANS_PER_SECOND * seconds;
  }

  /** Call it whenever the camera may have turned. */
  update(): void {
    const { sent, isRunning } = this;
    const { player, session } = this.studio;
    const actor = session.get().played;
    const radians = actor === null ? undefined : this.wantedHeading();
    if (radians === undefined) {
      this.sent = null;
      if (sent) {
        player.walk({});
      }
    } else if (
      sent?.actor !== actor ||
      sent.isRunning !== isRunning ||
      Math.abs(turnBetween(sent.radians, radians)) > LEAST_CHANGE_RADIANS
    ) {
      const heading = MathUtils.euclideanModulo(Math.round(MathUtils.radToDeg(radians)), 360);
      this.sent = { actor, radians, isRunning };
      player.walk({ heading, pace: isRunning ? "run" : "walk" });
    }
  }

  private wantedHeading(): number | undefined {
    const pushes = [...this.down].map((code) => PUSHES[code] ?? [0, 0]);
    const ahead = Math.sign(pushes.reduce((sum, push) => sum + push[0], 0));
    const left = Math.sign(pushes.reduce((sum, push) => sum + push[1], 0));
    return ahead === 0 && left === 0 ? undefined : this.facing() + Math.atan2(left, ahead);
  }

  private press(event: KeyboardEvent): void {
    const isPlaying = this.studio.session.get().played !== null;
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isPlaying && !isShortcut && !isTyping(event) && (PUSHES[event.code] || TURNS[event.code])) {
      event.preventDefault();
      event.stopPropagation();
      this.down.add(event.code);
    }
    this.isRunning = event.shiftKey;
    this.update();
  }

  private lift(event: KeyboardEvent): void {
    this.down.delete(event.code);
    this.isRunning = event.shiftKey;
    this.update();
  }
}
