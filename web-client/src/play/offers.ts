// Sorts what an actor can do into a menu.

import type { Offer } from "walkon-client";
import { groupBy } from "../common/lists";
import { inWords } from "../common/words";
import type { World } from "../connection/world";

/** Offers that need no object, and those that need the target. */
export interface Choices {
  alone: Offer[];
  withTarget: Offer[];
}

export interface Menu {
  /** The objects within reach. */
  targets: string[];
  target: string | null;
  /** Those that the author labelled for players: the ones that can start, and the ones that cannot. */
  main: Choices;
  barred: Offer[];
  more: Choices;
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
  const alone = offers.filter(({ object }) => !object);
  const withTarget = offers.filter(({ object }) => object === target);
  const isReady = ({ menu, why }: Offer): boolean => Boolean(menu) && !why;
  const main = { alone: alone.filter(isReady), withTarget: withTarget.filter(isReady) };
  // An event may be offered both with the target and with a role left open. Once is enough.
  const listed = new Set([...main.alone, ...main.withTarget].map(({ event }) => event));
  const barred = [...groupBy([...withTarget, ...alone], ({ event }) => event).values()]
    .map(([first]) => first)
    .filter(({ menu, event }) => menu && !listed.has(event));
  return {
    targets,
    target,
    main,
    barred,
    more: { alone: unlabelled(alone), withTarget: unlabelled(withTarget) },
  };
}

/** Those that can start come first. An event stands for an affordance of the same name. */
function unlabelled(offers: readonly Offer[]): Offer[] {
  const events = new Set(offers.map(({ event }) => event));
  return offers
    .filter(({ menu, affordance }) => !menu && !(affordance && events.has(affordance)))
    .sort((a, b) => Number(Boolean(a.why)) - Number(Boolean(b.why)));
}

export function labelOf({ menu, affordance, event }: Offer): string {
  return menu ?? inWords(affordance ?? event);
}

export function keyOf({ event, cast }: Offer): string {
  return JSON.stringify([event, cast]);
}
