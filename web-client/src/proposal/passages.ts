// Parts a beat into passages, each about one group of people and as long as a shot should be.
import { distance } from "../common/geometry";
import { cheapest } from "../common/lists";
import { type Glimpse, meanOf, type Showing, secondsOf } from "./glimpses";
import { part, Tally } from "./parting";

export interface Passage {
  glimpses: readonly Glimpse[];
  /** Those who must be in the picture throughout, the lead first. */
  actors: readonly number[];
  /** Whom the lead plays to, in the picture or not. The line runs between the two. */
  partner?: number;
}

const COST = {
  /** For a cutaway: over its length in seconds, and for coming before the lead of its beat. */
  hurried: 6,
  upstaging: 3,
};
/** How much somebody's interest over the whole beat adds to that of the moment. */
const STANDING_SHARE = 0.4;
const SHORTEST_CUTAWAY_SECONDS = 1.2;
const MAX_ACTORS = 8;
/** Somebody whom a beat has missed joins a shot from this near; from further, they get their own. */
const JOINING_METRES = 3.5;

/** Every principal of the beat is in at least one, as far as its length allows. */
export function passagesOf(glimpses: readonly Glimpse[], usualSeconds: number): Passage[] {
  const passages = part(withStanding(glimpses), usualSeconds).flatMap(
    (run) => passageOf(run) ?? [],
  );
  const principals = glimpses.flatMap(({ principals }) =>
    [...principals].flatMap(([actor, { isInBeat }]) => (isInBeat ? actor : [])),
  );
  const covered = [...new Set(principals)].reduce(including, intercut(passages));
  return withSingles(covered);
}

/** In two, unless that would make either too short. */
export function halvesOf(passage: Passage, leastSeconds: number): Passage[] {
  const { glimpses } = passage;
  const middle = glimpses.findIndex(
    (_, index) => 2 * secondsOf(glimpses.slice(0, index)) >= secondsOf(glimpses),
  );
  const halves = [glimpses.slice(0, middle), glimpses.slice(middle)];
  return halves.every((half) => secondsOf(half) >= leastSeconds)
    ? halves.map((half) => ({ ...passage, glimpses: half }))
    : [];
}

function withStanding(glimpses: readonly Glimpse[]): Glimpse[] {
  const actors = new Set(glimpses.flatMap(({ principals }) => [...principals.keys()]));
  const standing = new Map(
    [...actors].map((actor) => [actor, meanOf(glimpses, actor, (s) => s.interest)]),
  );
  const raise = ([actor, showing]: [number, Showing]): [number, Showing] => [
    actor,
    { ...showing, interest: showing.interest + (standing.get(actor) ?? 0) * STANDING_SHARE },
  ];
  return glimpses.map((glimpse) => ({
    ...glimpse,
    principals: new Map([...glimpse.principals].map(raise)),
  }));
}

function passageOf(glimpses: readonly Glimpse[], wanted?: number): Passage | undefined {
  const tally = new Tally();
  for (const glimpse of glimpses) {
    tally.add(glimpse);
  }
  const lead = wanted ?? tally.lead;
  if (lead === undefined) {
    return undefined;
  }
  const company = tally.companyOf(lead);
  return { glimpses, actors: [lead, ...company], partner: company[0] };
}

/** A chase or a call across a square goes back and forth, rather than staying on one side of it. */
function intercut(passages: readonly Passage[]): Passage[] {
  const result: Passage[] = [];
  for (const passage of passages) {
    const { glimpses, actors } = passage;
    const isRepeat = actors.every((actor) => result.at(-1)?.actors.includes(actor));
    const isQuiet = meanOf(glimpses, actors[0], (s) => s.speaks) === 0;
    const other = glimpses[0].principals
      .get(actors[0])
      ?.partners.find(
        (actor) =>
          !actors.includes(actor) && glimpses.every(({ principals }) => principals.has(actor)),
      );
    result.push(
      (isRepeat && isQuiet && other !== undefined && passageOf(glimpses, other)) || passage,
    );
  }
  return result;
}

/** Finds room for somebody: beside others who are near, in a cutaway, or else in a wider shot. */
function including(passages: Passage[], actor: number): Passage[] {
  const interestIn = ({ glimpses }: Passage): number => meanOf(glimpses, actor, (s) => s.interest);
  const open = passages.filter((each) => interestIn(each) > 0 && each.actors.length < MAX_ACTORS);
  if (open.length === 0 || passages.some(({ actors }) => actors.includes(actor))) {
    return passages;
  }
  const replace = (old: Passage, ...fresh: Passage[]): Passage[] =>
    passages.toSpliced(passages.indexOf(old), 1, ...fresh);
  const nearest = cheapest(open, (each) => furthestApart(each, actor));
  const cutaways = open.flatMap((whole) =>
    halvesOf(whole, SHORTEST_CUTAWAY_SECONDS)
      .map((half, _, halves) => ({ whole, halves, half }))
      .filter(({ half }) => interestIn(half) > 0),
  );
  if (furthestApart(nearest, actor) <= JOINING_METRES || cutaways.length === 0) {
    return replace(nearest, { ...nearest, actors: [...nearest.actors, actor] });
  }
  const { whole, halves, half } = cheapest(cutaways, ({ half: each }) => {
    const { glimpses, actors } = each;
    const opensBeat = glimpses[0] === passages[0].glimpses[0];
    const loss = meanOf(glimpses, actors[0], (s) => s.interest) - interestIn(each);
    return loss + COST.hurried / secondsOf(glimpses) + (opensBeat ? COST.upstaging : 0);
  });
  return replace(
    whole,
    ...halves.map((each) => (each === half && passageOf(half.glimpses, actor)) || each),
  );
}

function furthestApart({ glimpses, actors: [lead] }: Passage, actor: number): number {
  const gaps = glimpses.flatMap(({ principals }) => {
    const [one, other] = [principals.get(lead), principals.get(actor)];
    return one && other ? distance(one.at, other.at) : [];
  });
  return gaps.length > 0 ? Math.max(...gaps) : Infinity;
}

/** Once a group has been shown together, whoever speaks in it gets the picture alone. */
function withSingles(passages: readonly Passage[]): Passage[] {
  return passages.map((passage, index) => {
    const { glimpses, actors } = passage;
    const isKnown = actors.every((actor) => passages[index - 1]?.actors.includes(actor));
    const speaks = (actor: number): boolean => meanOf(glimpses, actor, (s) => s.speaks) > 0;
    const isSoloist = speaks(actors[0]) && !actors.slice(1).some(speaks);
    return isKnown && isSoloist ? { ...passage, actors: [actors[0]] } : passage;
  });
}
