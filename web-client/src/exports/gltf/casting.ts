// Who goes into a 3D scene, and how.
import type { Person } from "../../figures/input";
import { isDog } from "../../figures/looks";
import { personOf } from "../../stage/tableau";
import type { Breakdown } from "../breakdown";
import { castIn } from "../deeds";
import { MAX_STAND_INS, type Order, type SceneOptions } from "../order";

export interface Casting {
  skinned: Person[];
  standIns: Person[];
  leftOut: number;
}

/** The cast, titled characters and dogs always have skeletons. Of extras, the most prominent come first. */
export function chooseCasting(
  { take, span }: Order,
  { skinnedExtras, hasStandIns }: SceneOptions,
  { prominence }: Breakdown,
): Casting {
  const cast = castIn(take.marks, span);
  const [skinned, extras]: Person[][] = [[], []];
  for (const { world, actor } of [...prominence.values()].sort((a, b) => b.exposure - a.exposure)) {
    const person = personOf(world, actor);
    const isLead = cast.has(person.name) || world.characters.includes(actor) || isDog(person.look);
    (isLead ? skinned : extras).push(person);
  }
  skinned.push(...extras.splice(0, skinnedExtras));
  const standIns = extras.splice(0, hasStandIns ? MAX_STAND_INS : 0);
  return { skinned, standIns, leftOut: extras.length };
}
