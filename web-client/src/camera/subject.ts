import { centreOf, distance, type Point, type Point3 } from "../common/geometry";
import type { World } from "../connection/world";
import type { Poses } from "../motion/poses";
import { isGesturing, type Principal } from "./principals";

/** What one shot is about. */
export interface Subject {
  /** Those who must be in the picture, the lead first. */
  actors: readonly number[];
  /** Dropped props that must be in it too. */
  props: readonly Point[];
  /** Those too far off to frame, who are best seen in the background. */
  distant: readonly Point[];
  /** Metres of air to leave round them. */
  margin: number;
}

const REACH_METRES = { partner: 11, attended: 7, bystanding: 4, prop: 7, intimate: 2.2 };
/** Somebody already in the picture stays in a little longer, so that it does not pump. */
const LINGER = 1.25;
const MAX_ACTORS = 6;
const MARGIN_METRES = { close: 0.55, perMetrePerSecond: 0.35, alone: 0.45, audience: 2.6 };

export function subjectAround(
  lead: Principal,
  principals: readonly Principal[],
  previous: Subject | null,
  world: World,
  poses: Poses,
): Subject {
  const here = poses.at(lead.actor);
  const isWithin = (actor: number, metres: number): boolean =>
    distance(here, poses.at(actor)) < metres * (previous?.actors.includes(actor) ? LINGER : 1);
  const isIntimate = lead.partners.some((actor) => isWithin(actor, REACH_METRES.intimate));
  const reachOf = (other: Principal): number => {
    if (isIntimate && other.hasAudience) {
      // A performance would draw the picture away from what is done under its cover.
      return REACH_METRES.intimate;
    }
    if (other.attendsTo.some((id) => id === lead.actor || lead.partners.includes(id))) {
      // A witness who is further off goes in the background, and the deed stays large.
      return isIntimate ? REACH_METRES.bystanding : REACH_METRES.attended;
    }
    if (isGesturing(other.actor, poses)) {
      return isIntimate ? REACH_METRES.bystanding * 1.4 : REACH_METRES.attended;
    }
    return isIntimate ? REACH_METRES.intimate : REACH_METRES.bystanding;
  };
  const attended = lead.attendsTo.filter((object) => poses.has(object));
  const company = [
    ...lead.partners.filter((actor) => isWithin(actor, REACH_METRES.partner)),
    ...attended.filter((actor) => isWithin(actor, REACH_METRES.attended)),
    ...principals
      .filter((other) => isWithin(other.actor, reachOf(other)))
      .map(({ actor }) => actor),
  ];
  const actors = [...new Set([lead.actor, ...company])].slice(0, MAX_ACTORS);
  const performers = principals.filter(
    ({ actor, hasAudience }) => hasAudience && isWithin(actor, REACH_METRES.partner),
  );
  const watchers = principals.filter((other) => other.attendsTo.some((id) => actors.includes(id)));
  const related = [
    ...lead.partners,
    ...attended,
    ...[...watchers, ...performers].map(({ actor }) => actor),
  ];
  const props = world.dropped
    .filter(({ owner }) => [...actors, ...related].includes(world.idOf(owner) ?? -1))
    .map(({ x, y }): Point => [x, y])
    .filter((point) => distance(here, point) < REACH_METRES.prop);
  return {
    actors,
    props,
    distant: related.filter((actor) => !actors.includes(actor)).map((actor) => poses.at(actor)),
    margin:
      MARGIN_METRES.close +
      (actors.length === 1 ? MARGIN_METRES.alone : 0) +
      (lead.hasAudience && lead.partners.length === 0 ? MARGIN_METRES.audience : 0) +
      poses.speedOf(lead.actor) * MARGIN_METRES.perMetrePerSecond,
  };
}

/** Points that take in the subject from the feet to the speech over their heads. */
export function outlineOf({ actors, props, margin }: Subject, poses: Poses): Point3[] {
  const around = ([x, y]: Point, top: number): Point3[] => [
    [x - margin, y - margin, 0],
    [x + margin, y - margin, 0],
    [x + margin, y + margin, 0],
    [x - margin, y + margin, 0],
    [x, y, top + margin * 0.5],
  ];
  return [
    ...actors.flatMap((actor) => around(poses.at(actor), 2.4)),
    ...props.flatMap((point) => around(point, 0)),
  ];
}

export function focusOf({ actors, props }: Subject, poses: Poses): Point3 {
  return [...centreOf([...actors.map((actor) => poses.at(actor)), ...props]), 1.15];
}
