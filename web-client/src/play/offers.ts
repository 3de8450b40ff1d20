// Sorts what an actor can do into a menu.
import { inWords } from "../common/words";
import type { Offer } from "../connection/protocol";
import type { World } from "../connection/world";

export interface Menu {
  /** The objects within reach. */
  targets: string[];
  /** The one whose offers are listed, after those that need no object. */
  target: string | null;
  /** Those that the author labelled for players. */
  main: Offer[];
  more: Offer[];
}

/** What the actor can do alone, with what is near, and with one object however far off it is. */
export async function fetchOffers(
  world: World,
  actor: string,
  object: string | null,
): Promise<Offer[]> {
  const isOther = object !== null && object !== actor;
  const [near, chosen] = await Promise.all([
    world.offers(actor),
    isOther ? world.offers(actor, object) : [],
  ]);
  return [...chosen, ...near.filter((offer) => !isOther || offer.object !== object)];
}

/** The target is the first of `wishes` that is on offer, or else the first with a labelled offer. */
export function arrange(offers: readonly Offer[], wishes: readonly (string | null)[]): Menu {
  const labelled = offers.filter(({ menu }) => menu);
  const targets = [...new Set([...labelled, ...offers].flatMap(({ object }) => object ?? []))];
  const target = wishes.find((wish) => wish && targets.includes(wish)) ?? targets[0] ?? null;
  const groups = [null, ...(target === null ? [] : [target])].map((wanted) =>
    offers.filter(({ object = null }) => object === wanted),
  );
  const possibleFirst = (a: Offer, b: Offer): number =>
    Number(Boolean(a.why)) - Number(Boolean(b.why));
  return {
    targets,
    target,
    main: groups.flat().filter(({ menu }) => menu),
    more: groups.flatMap((group) => group.filter(({ menu }) => !menu).sort(possibleFirst)),
  };
}

export function labelOf({ menu, affordance, event }: Offer): string {
  return menu ?? inWords(affordance ?? event);
}

export function keyOf({ event, cast }: Offer): string {
  return JSON.stringify([event, cast]);
}
