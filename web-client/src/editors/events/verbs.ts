export type ArgumentKind =
  | "place"
  | "actor"
  | "thing"
  | "zone"
  | "distance"
  | "time"
  | "pace"
  | "clip"
  | "prop"
  | "text"
  | "condition"
  | "effect";

export interface Argument {
  label: string;
  kind: ArgumentKind;
  /** What leaving it out means. Without this it is required. */
  none?: string;
}

export interface Verb {
  title: string;
  hint: string;
  group: "Act" | "Move" | "State";
  arguments: readonly Argument[];
  needsNobody?: boolean;
}

export const PACES = ["creep", "stroll", "walk", "hurry", "run", "sprint"];

const PACE: Argument = { label: "Pace", kind: "pace", none: "Usual" };
const TIME: Argument = { label: "Time", kind: "time" };
const THING: Argument = { label: "Thing", kind: "thing" };
const CONDITION: Argument = { label: "Condition", kind: "condition" };
const EFFECT: Argument = { label: "What", kind: "effect" };

const place = (label: string): Argument => ({ label, kind: "place" });
const actor = (label: string): Argument => ({ label, kind: "actor" });
const distance = (none: string): Argument => ({ label: "Distance", kind: "distance", none });

const inGroup =
  (group: Verb["group"], needsNobody = false) =>
  (title: string, hint: string, ...all: readonly Argument[]): Verb => ({
    ...{ title, hint, group, needsNobody },
    arguments: all,
  });
const act = inGroup("Act");
const move = inGroup("Move");
const state = inGroup("State", true);

// biome-ignore format: a table
export const VERBS: ReadonlyMap<string, Verb> = new Map(Object.entries({
  say: act("Say", "Speaks a line.", { label: "Words", kind: "text" }, { ...TIME, none: "To suit" }),
  play: act("Play", "Plays an animation clip.", { label: "Clip", kind: "clip" }, TIME),
  wait: inGroup("Act", true)("Wait", "Lets some time pass.", TIME),
  face: act("Face", "Turns the body.", place("Towards")),
  look_at: act("Look at", "Turns the head, or frees it.", { ...place("At"), none: "Nothing" }),
  hold: act("Hold", "Shows a prop in hand while the event runs.", { label: "Prop", kind: "prop" }),
  stow: act("Stow", "Puts the prop away."),
  take: act("Take", "Picks up a loose thing within 2.5 m, and keeps it.", THING),
  put_down: act("Put down", "Sets down what was taken."),
  use_up: act("Use up", "Takes a loose thing within reach out of the world.", THING),
  go_to: move("Go to", "Walks to a place.", place("Place"), PACE),
  approach: move("Approach", "Comes close, even to someone who moves.", place("Whom"), distance("To talk"), PACE),
  stand_at: move("Stand at", "Ends right on a spot, facing as it says.", place("Spot"), PACE),
  wander: move("Wander", "Walks to a random point.", { label: "Zone", kind: "zone", none: "Anywhere" }, PACE),
  leave: move("Leave", "Walks away.", place("From"), distance("5m"), PACE),
  back_away: move("Back away", "Steps backwards.", place("From"), distance("2.5m"), PACE),
  surround: move("Surround", "Takes a free place in a ring.", place("Around"), distance("3m"), PACE),
  accompany: move("Accompany", "Walks with someone until halted.", actor("Whom")),
  queue: move("Queue", "Joins an object's queue, and ends at its head.", { ...THING, label: "At" }, PACE),
  flee: move("Flee", "Runs until cornered.", actor("From"), { ...actor("And from"), none: "Nobody else" }, PACE),
  cut_off: move("Cut off", "Heads for where the quarry will flee to.", actor("Quarry"), actor("Pursuer"), PACE),
  vanish: move("Vanish", "Leaves the stage until halted, and then comes back.", { ...place("Back at"), none: "The same place" }),
  set: state("Set", "Changes a flag, a number or a relation while the event runs.", EFFECT),
  clear: state("Clear", "Makes a flag or a relation false while the event runs.", EFFECT),
  check: state("Check", "Succeeds or fails at once.", CONDITION),
  until: state("Wait until", "Waits for a condition.", CONDITION),
}));
