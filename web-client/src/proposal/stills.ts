// Where everybody is through one passage, which is all that its cameras are judged by.
import { Scout } from "../camera/angles";
import { distance, type Point } from "../common/geometry";
import type { World } from "../connection/world";
import { givenHeightOf, isDog } from "../figures/looks";
import type { Solid } from "../set/solids";
import { anchorAt } from "../shots/pose";
import { trailsOf } from "../shots/recording";
import type { Passage } from "./passages";
import type { Rushes } from "./rushes";

/** No camera stands further than this from the lead. */
export const REACH_METRES = 45;
const PROP_METRES = 3.5;
const HEIGHT_METRES = { adult: 1.8, dog: 0.7 };
const SEATED_SHARE = 0.76;
const CROWD_METRES = 3.5;
const SCOUTS = 3;

export interface Figure {
  at: Point;
  height: number;
}

export interface Still {
  /** Since the cut. */
  seconds: number;
  /** The lead first. */
  subjects: readonly Figure[];
  partner: Point | undefined;
  /** What they have dropped. */
  props: readonly Point[];
  /** Everybody within reach, the subjects too. */
  people: readonly Point[];
  /** What a camera that follows the subjects is anchored to. */
  anchor: Point;
}

export interface Stills {
  names: readonly string[];
  stills: readonly Still[];
  solids: readonly Solid[];
  /** A few, spread over the passage. */
  scouts: readonly { still: Still; scout: Scout }[];
  /** How far the subjects get from where they began. */
  travel: number;
  /** People to a square metre, round the lead. */
  density: number;
}

export function stillsOf(rushes: Rushes, { glimpses, actors, partner }: Passage): Stills {
  const { take, world, poses } = rushes;
  const { tickSeconds } = world;
  const names = actors.map((actor) => world.scene.objects[actor].name);
  const trails = trailsOf(take, names);
  const last = glimpses[glimpses.length - 1];
  const end = last.tick + Math.round(last.seconds / tickSeconds) - 1;
  const ticks = [...new Set([...glimpses.map(({ tick }) => tick), end])];
  const scouted = Array.from(
    { length: SCOUTS },
    (_, n) => ticks[Math.floor(((n + 0.5) / SCOUTS) * ticks.length)],
  );
  const scouts: { still: Still; scout: Scout }[] = [];

  const stills = ticks.map((tick): Still => {
    rushes.show(tick);
    const lead = poses.at(actors[0]);
    const still = {
      seconds: (tick - ticks[0]) * tickSeconds,
      subjects: actors.map((actor) => ({
        at: poses.at(actor),
        height:
          heightOf(world, actor) *
          (poses.symbols[poses.posture[actor]] === "sit" ? SEATED_SHARE : 1),
      })),
      partner: partner === undefined ? undefined : poses.at(partner),
      props: world.dropped
        .map(({ x, y }): Point => [x, y])
        .filter((at) => distance(at, lead) < PROP_METRES),
      people: poses.near(lead, REACH_METRES).map((actor) => poses.at(actor)),
      anchor: anchorAt(names, tick, { trails, tickSeconds }) ?? lead,
    };
    if (scouted.includes(tick)) {
      const subject = { actors, props: [], distant: [], margin: 0 };
      const set = { solidsAround: () => [], sunAzimuth: rushes.sunAzimuth };
      scouts.push({ still, scout: new Scout(subject, poses, set) });
    }
    return still;
  });
  const travel = Math.max(...stills.map(({ anchor }) => distance(anchor, stills[0].anchor)));
  const solids = rushes.solidsAround(stills[0].anchor, REACH_METRES + travel);
  const { people, subjects } = stills[stills.length >> 1];
  const around = people.filter((at) => distance(at, subjects[0].at) < CROWD_METRES);
  return {
    names,
    stills,
    solids,
    scouts,
    travel,
    density: around.length / (Math.PI * CROWD_METRES ** 2),
  };
}

function heightOf(world: World, actor: number): number {
  const look = world.lookOf(actor);
  return givenHeightOf(look) ?? HEIGHT_METRES[isDog(look) ? "dog" : "adult"];
}
