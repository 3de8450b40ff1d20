// The shots of one export, whether a shot list or the automatic camera chose them.
import { titleOf } from "walkon-client";
import { followedBy } from "../shots/cameras";
import { poseAt } from "../shots/pose";
import { trailsOf } from "../shots/recording";
import { automaticSetups, widePose } from "./automatic";
import type { Effort } from "./effort";
import type { Order } from "./order";
import type { Reenactment } from "./reenactment";
import type { Setup } from "./setup";

/** In order, and together they cover the order's span. */
export async function setupsOf(
  order: Order,
  reenactment: Reenactment,
  effort: Effort,
): Promise<Setup[]> {
  if (order.cuts.length > 0) {
    return listedSetups(order, reenactment);
  }
  const setups = await automaticSetups(order, reenactment, effort);
  return setups.map((setup, index) => ({ ...setup, number: index + 1 }));
}

function listedSetups({ take, span, cuts }: Order, reenactment: Reenactment): Setup[] {
  const shown = cuts.filter(
    ({ from, to }, index) => to > span.from && (index === 0 || from < span.to),
  );
  const trails = trailsOf(take, followedBy(shown.map(({ camera }) => camera)));
  const opening = reenactment.moveTo(span.from);
  const { tickSeconds } = opening.world;
  // For a camera that follows somebody who is not in the take.
  const wide = widePose(opening);
  return shown.map(({ shot, camera, from, to }, index) => ({
    from: index === 0 ? span.from : from,
    to: Math.min(to, span.to),
    number: cuts.indexOf(shown[index]) + 1,
    title: shot.title,
    camera: titleOf(camera),
    poseAt: (tick) =>
      poseAt(camera, tick, { from, tickSeconds, trails }) ?? { ...wide, aspect: camera.aspect },
  }));
}
