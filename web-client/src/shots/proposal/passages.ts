// Parts a beat into passages, each about one group of people and as long as a shot should be.
import { distance } from "../../common/geometry";
import { cheapest } from "../../common/lists";
import type { Glimpse, Showing } from "./glimpses";

export interface Passage {
  glimpses: readonly Glimpse[];
  /** Those who must be in the picture throughout, the lead first. */
  actors: readonly number[];
  /** Whom the lead plays to, in the picture or not. The line runs between the two. */
  partner?: number;
}

/** As shares of the usual length of a shot. */
export const LENGTH = { least: 0.4, most: 2.2 };
const COST = {
  cut: 1.5,
  /** On top, for a cut that nothing prompts, and for one in the middle of a line. */
  unprompted: 1.5,
  interrupting: 4,
  perDoublingSquared: 2.5,
  /** Per second that somebody is wrongly in the picture, or wrongly out of it. */
  company: 0.8,
  /** Per second of walking in a shot of standing, or the other way round. */
  pace: 2,
  /** For a cutaway: over its length in seconds, and for coming before the lead of its beat. */
  hurried: 6,
  upstaging: 3,
};
/** The share of a passage for which somebody must be with the lead, to be framed with them. */
const COMPANY_SHARE = 0.6;
/** How much somebody's interest over the whole beat adds to that of the moment. */
const STANDING_SHARE = 0.4;
const SHORTEST_CUTAWAY_SECONDS = 1.2;
/** In metres a second. */
export const WALKING_SPEED = 0.5;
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

function secondsOf(glimpses: readonly Glimpse[]): number {
  return glimpses.reduce((sum, { seconds }) => sum + seconds, 0);
}

/** The mean of something about an actor. It counts as 0 while they are no principal. */
export function meanOf(
  glimpses: readonly Glimpse[],
  actor: number,
  measure: (showing: Showing) => number | boolean,
): number {
  let sum = 0;
  for (const { principals, seconds } of glimpses) {
    const showing = principals.get(actor);
    sum += showing ? Number(measure(showing)) * seconds : 0;
  }
  return sum / secondsOf(glimpses);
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

/** Of one principal over a run of glimpses. The last two are in seconds. */
interface Account {
  interest: number;
  walking: number;
  with: Map<number, number>;
}

/** Adds up a run of glimpses as it grows. */
class Tally {
  seconds = 0;
  private readonly leads = new Map<number, Account>();

  add({ principals, seconds }: Glimpse): void {
    this.seconds += seconds;
    for (const [actor, { interest, company, speed }] of principals) {
      const lead = this.leads.get(actor) ?? { interest: 0, walking: 0, with: new Map() };
      lead.interest += interest * seconds;
      lead.walking += speed > WALKING_SPEED ? seconds : 0;
      for (const other of company) {
        lead.with.set(other, (lead.with.get(other) ?? 0) + seconds);
      }
      this.leads.set(actor, lead);
    }
  }

  get lead(): number | undefined {
    return cheapest([...this.leads.keys()], (actor) => this.costOf(actor));
  }

  /** The more interesting they are, and the steadier their company and pace, the lower. */
  costOf(actor: number | undefined): number {
    const lead = this.leads.get(actor ?? -1);
    const mixed = (seconds: number): number => Math.min(seconds, this.seconds - seconds);
    const company = [...(lead?.with.values() ?? [])].reduce((sum, each) => sum + mixed(each), 0);
    return company * COST.company + mixed(lead?.walking ?? 0) * COST.pace - (lead?.interest ?? 0);
  }

  /** The most constant first. */
  companyOf(actor: number): number[] {
    return [...(this.leads.get(actor)?.with ?? [])]
      .filter(([, seconds]) => seconds >= this.seconds * COMPANY_SHARE)
      .sort((a, b) => b[1] - a[1])
      .map(([other]) => other);
  }
}

/** The cheapest way to cut, by dynamic programming over where the last cut was. */
function part(glimpses: readonly Glimpse[], usualSeconds: number): Glimpse[][] {
  const best = [{ cost: 0, from: 0 }, ...glimpses.map(() => ({ cost: Infinity, from: 0 }))];
  glimpses.forEach((first, from) => {
    const tally = new Tally();
    const before = best[from].cost + cutCost(glimpses[from - 1], first);
    for (let to = from + 1; to < best.length && tally.seconds < usualSeconds * LENGTH.most; to++) {
      tally.add(glimpses[to - 1]);
      const length = Math.log2(tally.seconds / usualSeconds) ** 2 * COST.perDoublingSquared;
      const cost = before + length + tally.costOf(tally.lead);
      if (tally.seconds >= usualSeconds * LENGTH.least && cost < best[to].cost) {
        best[to] = { cost, from };
      }
    }
  });
  const runs: Glimpse[][] = [];
  for (let to = glimpses.length; to > 0; to = best[to].from) {
    runs.unshift(glimpses.slice(best[to].from, to));
  }
  return runs;
}

function cutCost(before: Glimpse | undefined, after: Glimpse): number {
  const spoke = (actor: number): boolean => before?.principals.get(actor)?.speaks ?? false;
  const speakers = [...after.principals].flatMap(([actor, { speaks }]) => (speaks ? actor : []));
  const acts = [...after.principals].some(
    ([actor, { gestures }]) => gestures && !before?.principals.get(actor)?.gestures,
  );
  const isPrompted = after.startsStep || (acts && speakers.length === 0) || !speakers.every(spoke);
  return (
    COST.cut + (isPrompted ? 0 : COST.unprompted + (speakers.length > 0 ? COST.interrupting : 0))
  );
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
