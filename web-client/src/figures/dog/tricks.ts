/** What a dog does for each clip's name. Angles are in degrees, and positive pitches point down. */
import { TURN } from "../../common/geometry";

export const STANDING = {
  /** Metres between the ground and the lowest part. */
  lift: 0,
  pitch: 0,
  roll: 0,
  /** Of the neck, from the body. */
  stoop: 0,
  headPitch: 0,
  headYaw: 0,
  headRoll: 0,
  jaw: 4,
  ears: 8,
  /** From upright: negative is back and down. */
  tail: -35,
  /** How far the tail swings to each side. */
  wag: 8,
  /** Legs hang straight down at 0, however the body is tilted, and swing back as these grow. */
  frontUpper: 0,
  frontLower: 0,
  hindUpper: -14,
  hindLower: 16,
  /** How far the legs paddle, even though the dog goes nowhere. */
  paddle: 0,
};

export type Stance = typeof STANDING;

type Trick = (seconds: number) => Partial<Stance>;

function wave(seconds: number, hertz: number): number {
  return Math.sin(seconds * hertz * TURN);
}

const SITTING = { pitch: -42, hindUpper: -72, hindLower: -88, tail: -45, frontUpper: -4 };
const LYING = { frontUpper: -62, frontLower: -90, hindUpper: -60, hindLower: -90, tail: -105 };
const NOSE_DOWN = { pitch: 16, stoop: 62, frontUpper: 28, frontLower: -40, tail: -20 };

function eat(seconds: number): Partial<Stance> {
  const chew = wave(seconds, 3);
  return { ...NOSE_DOWN, headPitch: 46 + 6 * chew, jaw: 14 + 14 * chew, wag: 25 };
}

// biome-ignore format: one trick to a line
const TRICKS: Record<string, Trick> = {
  sit: (t) => ({ ...SITTING, headPitch: -10, headRoll: 14 * wave(t, 0.17), jaw: 15 + 4 * wave(t, 2.5), wag: 18 }),
  bark: (t) => {
    const yap = Math.max(wave(t, 2.4), 0);
    return { pitch: 3 - 10 * yap, headPitch: -8 - 20 * yap, jaw: 46 * yap, ears: 10 + 40 * yap, tail: -8, frontUpper: -14, frontLower: -14 };
  },
  sniff: (t) => ({ ...NOSE_DOWN, headPitch: 50 + 4 * wave(t, 4), headYaw: 24 * wave(t, 0.5), jaw: 0, wag: 16 }),
  wag: (t) => ({ roll: 5 * wave(t, 2.2), headPitch: -20, headRoll: 12 * wave(t, 0.6), jaw: 24, ears: 20, tail: -18, wag: 50 }),
  eat,
  drink: eat,
  dangle: (t) => ({ lift: 1.2, pitch: -32, roll: 6 * wave(t, 0.8), headPitch: 16, headYaw: 25 * wave(t, 0.6), ears: 30, tail: -110, paddle: 32 }),
  sleep: (t) => ({ ...LYING, stoop: 80, headPitch: 12 + 2 * wave(t, 0.3), headYaw: 28, jaw: 0, ears: 30, wag: 0 }),
  cower: (t) => ({ ...LYING, roll: 3 * wave(t, 7), stoop: 65, headPitch: 8, jaw: 0, ears: 0, tail: -150, wag: 0 }),
  look_up: () => ({ pitch: -6, headPitch: -48, headRoll: 10, ears: 20 }),
  splash: (t) => ({ lift: 0.08, pitch: -28, headPitch: -12, headYaw: 20 * wave(t, 1), jaw: 20, paddle: 45, wag: 30 }),
  shiver: (t) => ({ roll: 22 * wave(t, 4), headRoll: -40 * wave(t, 4), ears: 70, wag: 35 }),
};

export const TRICK_NAMES: readonly string[] = Object.keys(TRICKS);

/** Anything else that a dog is asked to play, it answers with its tail. */
export function trickNamed(name: string | undefined): Trick | undefined {
  if (name === undefined || ["idle", "walk", "run", "back_away"].includes(name)) {
    return undefined;
  }
  return Object.hasOwn(TRICKS, name) ? TRICKS[name] : TRICKS.wag;
}
