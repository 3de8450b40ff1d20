// What a crowd may do, how much of each, and when.

import { groupBy } from "../../common/lists";
import { type Catalogue, paramsOf, rolesOf } from "../../editing/catalogue";
import {
  type CrowdEntry,
  type EventEntry,
  entriesOf,
  listOf,
  type Named,
} from "../../editing/format";

export const DAY_MINUTES = 24 * 60;

const LIVELY_MIX = { wander: 40, talk: 35, group: 5, look: 20 };
const SHARE_DIGITS = 3;

export type Weights = Named<number>;

/** With the events of each. A category of the world's own hides the library's. */
export function mixableCategories(catalogue: Catalogue): Map<string, string[]> {
  const isOwn = ([name]: [string, EventEntry]): boolean => catalogue.isOwnEvent(name);
  const groups = groupBy([...catalogue.events], ([name, { category }]) => category ?? name);
  return new Map(
    [...groups].flatMap(([category, all]) => {
      const events = all.some(isOwn) ? all.filter(isOwn) : all;
      const mayMix = events.every(([, event]) => isMixable(event, catalogue));
      return mayMix ? [[category, events.map(([name]) => name)]] : [];
    }),
  );
}

function isMixable(event: EventEntry, catalogue: Catalogue): boolean {
  const roles = rolesOf(event);
  return (
    listOf(event.post).length === 0 &&
    paramsOf(event).every((param) => param.default !== undefined) &&
    roles.some(({ passive }) => !passive) &&
    roles.every(({ type }) => catalogue.kindOf(type) !== "crowd")
  );
}

/** Needs nothing but people. Undefined in a world that has none of the library's categories. */
export function livelyMix(catalogue: Catalogue): Weights | undefined {
  const mixable = mixableCategories(catalogue);
  const shares = Object.entries(LIVELY_MIX).filter(([category]) => mixable.has(category));
  return shares.length > 0 ? Object.fromEntries(shares) : undefined;
}

/** From 0 to 1. */
export function sharesOf(weights: Weights | undefined): Map<string, number> {
  const entries = entriesOf(weights);
  const total = entries.reduce((sum, [, weight]) => sum + weight, 0);
  return new Map(entries.map(([category, weight]) => [category, weight / total || 0]));
}

/** The weights to change so that a category has a share. Short of all, that is only its own. */
export function weightsFor(weights: Weights, category: string, share: number): [string, number][] {
  const others = entriesOf(weights).filter(([name]) => name !== category);
  const rest = others.reduce((sum, [, weight]) => sum + weight, 0);
  if (share < 1 && rest > 0) {
    return [[category, Number(((rest * share) / (1 - share)).toPrecision(SHARE_DIGITS))]];
  }
  const own = share > 0 ? weights[category] || 1 : 0;
  return [[category, own], ...others.map(([name]): [string, number] => [name, 0])];
}

function minutesOf(clock: string): number {
  const [hours, minutes] = clock.split(":").map(Number);
  return hours * 60 + minutes;
}

export interface Stretch {
  from: number;
  until: number;
  /** Null for the usual mix. */
  shift: string | null;
}

/** The day in minutes, cut wherever the mix changes. Shifts that have a condition are left out. */
export function stretchesOf({ shifts }: CrowdEntry): Stretch[] {
  const timed = entriesOf(shifts)
    .filter(([, { when }]) => listOf(when).length === 0)
    .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
    .map(([shift, { from, until }]) => ({
      shift,
      from: minutesOf(from ?? "00:00"),
      until: minutesOf(until ?? "24:00"),
    }));
  const cuts = [...new Set([0, DAY_MINUTES, ...timed.flatMap(({ from, until }) => [from, until])])];
  return cuts
    .sort((a, b) => a - b)
    .slice(0, -1)
    .map((minute, at) => {
      const inForce = timed.find(({ from, until }) =>
        from <= until ? minute >= from && minute < until : minute >= from || minute < until,
      );
      return { from: minute, until: cuts[at + 1], shift: inForce?.shift ?? null };
    });
}
