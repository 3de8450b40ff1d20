import { distance, turnBetween } from "../common/geometry";
import { cheapest } from "../common/lists";
import type { World } from "../connection/world";
import type { Poses } from "../motion/poses";
import type { Scenery } from "../set/scenery";
import { frame, type Lens, type Shot } from "../shots/shot";
import { ANGLES, type Angle, Scout } from "./angles";
import { interestOf, type Principal } from "./principals";
import { focusOf, outlineOf, type Subject, subjectAround } from "./subject";

const RETHINK_SECONDS = 0.4;
const HOLD_LEAD_SECONDS = 2.5;
const HOLD_ANGLE_SECONDS = 3;
/** How much more interesting a rival must be to take the camera. */
const UPSTAGE_MARGIN = 1;
/** How much better another angle must be: a little, and more for each radian of travel. */
const MOVE_MARGIN = 0.7;
const MOVE_COST_PER_RADIAN = 0.8;
const CUT_BEYOND_METRES = 7;
const CUT_BEYOND_RADIANS = 1.1;
const MIN_RANGE_METRES = 6;
/** The share of the picture's width that a subject may fill: at the very edge, people go unnoticed. */
const SAFE_WIDTH = 0.8;

/** Decides whom the story camera looks at, from where, and when it cuts. */
export class StoryCamera {
  subject: Subject | null = null;
  private angle: Angle = ANGLES[0];
  private lead: number | null = null;
  private leadAge = 0;
  private angleAge = 0;
  private planAge = 0;

  constructor(
    private readonly world: World,
    private readonly poses: Poses,
    private readonly scenery: Scenery,
  ) {}

  /** Keeps the shot through an edit, unless somebody in it has another id. */
  takeOver(earlier: StoryCamera, translate: (id: number) => number | undefined): void {
    const { subject, angle, lead, leadAge, angleAge, planAge } = earlier;
    if (subject?.actors.every((actor) => translate(actor) === actor)) {
      Object.assign(this, { subject, angle, lead, leadAge, angleAge, planAge });
    }
  }

  /** Forgets the last shot, so that the next is chosen freely. */
  release(): void {
    this.subject = null;
    this.lead = null;
  }

  /** The shot to move towards, or null before anybody has been cast. */
  direct(
    principals: readonly Principal[],
    current: Shot,
    lens: Lens,
    seconds: number,
  ): { shot: Shot; isCut: boolean } | null {
    this.leadAge += seconds;
    this.angleAge += seconds;
    this.planAge += seconds;
    let isCut = false;
    if (principals.length > 0 && (this.subject === null || this.planAge >= RETHINK_SECONDS)) {
      isCut = this.plan(principals, current, lens);
    }
    return this.subject && { shot: this.compose(this.subject, this.angle, lens), isCut };
  }

  /** Returns whether the new plan calls for a cut. */
  private plan(principals: readonly Principal[], current: Shot, lens: Lens): boolean {
    const previous = this.subject;
    const lead = this.chooseLead(principals);
    const subject = subjectAround(lead, principals, previous, this.world, this.poses);
    const isElsewhere = distance(focusOf(subject, this.poses), current.focus) > CUT_BEYOND_METRES;
    const isNewScene = previous === null || (isElsewhere && !previous.actors.includes(lead.actor));
    this.subject = subject;
    this.planAge = 0;
    if (!isNewScene && this.angleAge < HOLD_ANGLE_SECONDS) {
      return false;
    }
    const angle = this.chooseAngle(subject, lens, isNewScene);
    const swing = Math.abs(turnBetween(this.angle.azimuth, angle.azimuth));
    if (angle !== this.angle) {
      this.angle = angle;
      this.angleAge = 0;
    }
    return isNewScene || swing > CUT_BEYOND_RADIANS;
  }

  private chooseLead(principals: readonly Principal[]): Principal {
    const incumbency = this.leadAge < HOLD_LEAD_SECONDS ? Infinity : UPSTAGE_MARGIN;
    const lead = cheapest(principals, (principal) => {
      const bonus = principal.actor === this.lead ? incumbency : 0;
      return -(interestOf(principal, this.poses) + bonus);
    });
    if (lead.actor !== this.lead) {
      this.lead = lead.actor;
      this.leadAge = 0;
    }
    return lead;
  }

  private chooseAngle(subject: Subject, lens: Lens, isFree: boolean): Angle {
    const scout = new Scout(subject, this.poses, this.scenery);
    return cheapest(ANGLES, (angle) => {
      const travel = Math.abs(turnBetween(this.angle.azimuth, angle.azimuth));
      const stays = isFree || angle === this.angle;
      const reluctance = stays ? 0 : MOVE_MARGIN + travel * MOVE_COST_PER_RADIAN;
      return scout.costOf(this.compose(subject, angle, lens)) + reluctance;
    });
  }

  private compose(subject: Subject, angle: Angle, lens: Lens): Shot {
    const focus = focusOf(subject, this.poses);
    const safe = { ...lens, across: lens.across * SAFE_WIDTH };
    const shot = frame(outlineOf(subject, this.poses), { focus, ...angle }, safe);
    return { ...shot, range: Math.max(shot.range, MIN_RANGE_METRES) };
  }
}
