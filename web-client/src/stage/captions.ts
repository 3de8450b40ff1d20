// Chooses who gets a name tag or a speech bubble.

import { type Scene, titleOf } from "walkon-client";
import type { Principal } from "../camera/principals";
import { distance, heartOf, type Point3, regionOf } from "../common/geometry";
import { groupBy } from "../common/lists";
import type { SessionState } from "../connection/session";
import type { Whereabouts } from "../motion/whereabouts";
import { OTHER_PLAYER, OWN_PLAYER, zoneColor } from "../overlays/colors";
import type { Label } from "../overlays/labels";
import type { ViewState } from "../studio/view";
import type { Tableau } from "./tableau";

const OVERHEARD_METRES = 24;
/** In a world that is for playing, characters wear their names and are heard from this far. */
const KNOWN_METRES = 90;
/** From this far, a name shows through buildings, to say where somebody is. */
const LANDMARK_METRES = 120;
const MAX_OVERHEARD = 4;
const MAX_OVERHEARD_IN_STORY = 1;
const MAX_TAGS = 12;
const ABOVE_HEAD_METRES = 0.14;

export function zoneLabels(scene: Scene): Label[] {
  const byZone = groupBy(scene.objects.slice(scene.actor_count), ({ zone }) => zone);
  return scene.zones.map((zone, index) => {
    const crowds = (byZone.get(zone.name) ?? []).map(titleOf);
    return {
      key: `zone ${zone.name}`,
      at: [...heartOf(regionOf(zone)), 0],
      kind: "zone",
      name: crowds.length > 0 ? `${zone.name} · crowd: ${crowds.join(", ")}` : zone.name,
      color: zoneColor(index),
    };
  });
}

export function nearestLabels(labels: readonly Label[], focus: Point3): Label[] {
  return labels
    .toSorted((a, b) => distance(a.at, focus) - distance(b.at, focus))
    .slice(0, MAX_TAGS);
}

/** In order of importance: those with a name who speak, the others with a name, then the nearest extras. */
export function actorLabels(
  { world, poses, figures, scenery }: Tableau,
  whereabouts: Whereabouts,
  principals: readonly Principal[],
  { played, possessed }: SessionState,
  view: ViewState,
  eye: Point3,
): Label[] {
  const head = (actor: number): Point3 => [
    ...poses.at(actor),
    figures.topHeight(actor) + ABOVE_HEAD_METRES,
  ];
  const speaks = (actor: number): boolean => poses.speech[actor] >= 0;
  const rangeOf = (actor: number): number => Math.hypot(distance(eye, poses.at(actor)), eye[2]);
  const isInSight = (actor: number): boolean =>
    rangeOf(actor) > LANDMARK_METRES ||
    scenery.solidsAcross(eye, head(actor)).every((solid) => solid.kind !== "building");

  const cast = principals.map(({ actor }) => actor);
  const players = new Map(possessed?.map((entry) => [world.actorNamed(entry.actor), entry]));
  const chosen = [view.selected, view.target].map((name) => world.actorNamed(name));
  const characters = world.scene.interactive
    ? world.characters
        .filter((actor) => poses.has(actor) && rangeOf(actor) < KNOWN_METRES)
        .sort((a, b) => rangeOf(a) - rangeOf(b))
    : [];
  const named = [...new Set([...chosen, ...players.keys(), ...cast, ...characters])]
    .filter((actor) => actor !== undefined)
    .filter((actor) => whereabouts.knows(actor))
    .sort((a, b) => Number(speaks(b)) - Number(speaks(a)))
    .slice(0, MAX_TAGS);
  const earshot = world.scene.interactive ? KNOWN_METRES : OVERHEARD_METRES;
  const overheard = poses
    .where((actor) => speaks(actor) && !named.includes(actor) && rangeOf(actor) < earshot)
    .sort((a, b) => rangeOf(a) - rangeOf(b))
    .slice(0, cast.length > 0 ? MAX_OVERHEARD_IN_STORY : MAX_OVERHEARD);

  const tagOf = (actor: number): Pick<Label, "kind" | "name" | "color"> => {
    const holder = players.get(actor);
    const title = titleOf(world.scene.objects[actor]);
    if (holder?.actor === played) {
      // The camera that plays is on them already.
      return {
        kind: "player",
        name: view.camera === "play" ? undefined : "You",
        color: OWN_PLAYER,
      };
    }
    if (holder) {
      return { kind: "player", name: `${title} · player ${holder.player}`, color: OTHER_PLAYER };
    }
    if (chosen.includes(actor) || cast.includes(actor)) {
      return { kind: "principal", name: title };
    }
    // With a whole village talking, names as well would hide what they talk about.
    return named.includes(actor)
      ? { kind: "character", name: speaks(actor) ? undefined : title }
      : { kind: "extra" };
  };
  return [...named, ...overheard].filter(isInSight).map((actor) => ({
    key: `actor ${actor}`,
    at: head(actor),
    speech: poses.symbols[poses.speech[actor]],
    ...tagOf(actor),
  }));
}
