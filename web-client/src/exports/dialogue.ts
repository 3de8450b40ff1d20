import { titleOf } from "walkon-client";
import type { Tableau } from "../stage/tableau";

/** How much of the picture's height somebody must fill to be heard, unless a step has them now. */
const HEARD_SIZE = { character: 0.05, extra: 0.25 };

/** It is heard from one tick until before the other. */
export interface Line {
  from: number;
  to: number;
  /** Null for an extra. */
  speaker: string | null;
  text: string;
}

/** Picks the dialogue out of a crowd's talk. */
export class Transcript {
  readonly lines: Line[] = [];
  /** By actor's name. */
  private open = new Map<string, Line>();

  /** `cast` has the names of all who have a part at any time. */
  constructor(private readonly cast: ReadonlySet<string>) {}

  /** For each tick in turn. */
  listen(
    { world, poses }: Tableau,
    tick: number,
    performing: ReadonlySet<string>,
    sizeOf: (actor: number) => number,
  ): void {
    const earlier = this.open;
    this.open = new Map();
    for (const actor of poses.where((actor) => poses.speech[actor] >= 0)) {
      const object = world.scene.objects[actor];
      const text = poses.symbols[poses.speech[actor]];
      const isExtra = !this.cast.has(object.name) && !world.characters.includes(actor);
      const isQuiet = earlier.size === 0 && this.open.size === 0;
      const isHeard = isExtra
        ? isQuiet && sizeOf(actor) >= HEARD_SIZE.extra
        : performing.has(object.name) || sizeOf(actor) >= HEARD_SIZE.character;
      const going = earlier.get(object.name);
      if (going?.text === text) {
        going.to = tick + 1;
        this.open.set(object.name, going);
      } else if (isHeard) {
        const line = { from: tick, to: tick + 1, speaker: isExtra ? null : titleOf(object), text };
        this.lines.push(line);
        this.open.set(object.name, line);
      }
    }
  }
}
