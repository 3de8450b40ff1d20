// Finds where to cut within a beat.
import { cheapest } from "../common/lists";
import { type Glimpse, WALKING_SPEED } from "./glimpses";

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
};
/** The share of a passage for which somebody must be with the lead, to be framed with them. */
const COMPANY_SHARE = 0.6;

/** Of one principal over a run of glimpses. The last two are in seconds. */
interface Account {
  interest: number;
  walking: number;
  with: Map<number, number>;
}

/** Adds up a run of glimpses as it grows. */
export class Tally {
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
export function part(glimpses: readonly Glimpse[], usualSeconds: number): Glimpse[][] {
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
