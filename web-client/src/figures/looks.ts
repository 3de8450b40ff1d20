/** Completes an actor's look. The same name always gives the same person. */
import { Color, MathUtils } from "three";
import { hexOf } from "../common/colors";
import type { FigureLook, Person } from "./input";
import { JOINTS, RIG_HEIGHT_M } from "./rig";
import type { Dye } from "./shapes";
import type { PartName } from "./wardrobe";

export interface Appearance {
  /** Height over the rig's. */
  readonly scale: number;
  readonly shoulders: number;
  /** Thickness of the body round each joint, 1 being as modelled. */
  readonly girths: readonly number[];
  readonly colors: Readonly<Record<Dye, Color>>;
  readonly striped: boolean;
  readonly nearParts: readonly PartName[];
  readonly farParts: readonly PartName[];
  /** From 0 to 1: where in its cycles this person starts. */
  readonly phase: number;
  readonly tempo: number;
}

const SKINS = ["#f1cfb4", "#e8bd9a", "#dba882", "#c58e66", "#a56f4b", "#835538", "#65412c"];
const HAIRS = [
  "#221c1a",
  "#2f241e",
  "#46301f",
  "#46301f",
  "#6a4629",
  "#8a4b2a",
  "#b8945a",
  "#8f8c88",
  "#d2cec6",
];
const TOPS = [
  "#7f94a6",
  "#93a58b",
  "#c4b59b",
  "#b08a7c",
  "#6c7f80",
  "#d9d3c5",
  "#998aa3",
  "#bfa671",
  "#5f7088",
];
const COATS = ["#a38d6d", "#6b705c", "#59647a", "#80665c", "#8b8d8c"];
const SUITS = ["#3c4456", "#4b4d52", "#595046", "#6a7280"];
const BOTTOMS = ["#46536a", "#55565a", "#857a66", "#5d5044", "#5d6e80", "#565e4e", "#a89f8c"];
const SHOES = ["#2b2726", "#463328", "#63452f", "#d8d4ca"];
const HAT_COLORS = ["#5a5148", "#b7a47e", "#4b5666", "#7c5a50", "#62695a"];
const TIES = ["#8e3b3b", "#3f5f8a", "#a8843c"];
const DOG_COATS = ["#c98a45", "#b9763a", "#d9b277", "#8a6a52"];
const DOG_HEIGHT_M = 0.7;
const COLLAR = "#d23b32";
const LINEN = "#eee9dd";
const BLACK = "#232227";

/* A value that is listed twice is drawn twice as often. */
const COMMON_OUTFITS = [
  "shirt",
  "shirt",
  "shirt",
  "shirt",
  "coat",
  "coat",
  "dress",
  "dress",
  "suit",
];
const COMMON_HATS = ["cap", "brimmed", "beanie"] as const;
const COMMON_BUILDS = ["slim", "average", "average", "broad"];
const SHORT_HAIR = ["cropped", "cropped", "swept", "swept", "curly", "balding"] as const;
const LONG_HAIR = ["long", "bob", "bun", "ponytail"] as const;
const HAIRSTYLES = [...SHORT_HAIR, ...LONG_HAIR];
const HATS = [...COMMON_HATS, "hood", "top_hat"] as const;
const GARMENTS = ["coat", "suit", "dress", "apron"] as const;
/** The words that each key of a look may hold. */
export const STYLES = {
  outfit: ["shirt", ...GARMENTS, "stripes"],
  hat: ["none", ...HATS],
  hairstyle: [...new Set(HAIRSTYLES)],
  build: [...new Set(COMMON_BUILDS)],
};
const CHANCE = { hat: 0.2, longHair: 0.35, beard: 0.22, shortSleeves: 0.45 } as const;

const AVERAGE_BUILD = { shoulders: 1, waist: 1.03, limbs: 1.02 };
const BUILDS = new Map([
  ["slim", { shoulders: 0.92, waist: 0.88, limbs: 0.9 }],
  ["broad", { shoulders: 1.13, waist: 1.3, limbs: 1.17 }],
]);
/** Heads are a little large, so that the way a face is turned reads from across a square. */
const HEAD_SIZE = 1.07;
const MIN_ADULT_HEIGHT_M = 1.5;
const MIN_HEIGHT_M = 0.5;
const MAX_HEIGHT_M = 3;

/** Independent draws, one for each trait, so that setting one trait leaves the others as they were. */
class Dice {
  constructor(private readonly name: string) {}

  roll(trait: string): number {
    let hash = 0x811c9dc5;
    for (const letter of `${trait}/${this.name}`) {
      hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
    }
    return MathUtils.seededRandom(hash >>> 0);
  }

  between(trait: string, low: number, high: number): number {
    return MathUtils.lerp(low, high, this.roll(trait));
  }

  pick<T>(trait: string, choices: readonly T[]): T {
    return choices[Math.floor(this.roll(trait) * choices.length)];
  }

  chance(trait: keyof typeof CHANCE): boolean {
    return this.roll(`has ${trait}`) < CHANCE[trait];
  }
}

export function isDog(look: FigureLook): boolean {
  return look.model === "dog";
}

export function givenHeightOf({ height }: FigureLook): number | undefined {
  return typeof height === "number" && height > 0 ? height : undefined;
}

function chooseOutfit(dice: Dice, look: FigureLook): string {
  return look.outfit ?? dice.pick("outfit", COMMON_OUTFITS);
}

function chooseMainColors(
  dice: Dice,
  look: FigureLook,
  outfit: string,
): Record<"top" | "bottom" | "skin" | "hair", string> {
  if (isDog(look)) {
    const coat = hexOf(look.color) ?? dice.pick("coat", DOG_COATS);
    const ears = `#${new Color(coat).multiplyScalar(0.35).getHexString()}`;
    return { top: coat, bottom: LINEN, skin: coat, hair: ears };
  }
  const tops = outfit === "suit" ? SUITS : outfit === "coat" ? COATS : TOPS;
  const top = hexOf(look.top) ?? dice.pick("top", tops);
  const bottom =
    hexOf(look.bottom) ??
    (outfit === "suit" || outfit === "dress" ? top : dice.pick("bottom", BOTTOMS));
  const skin = hexOf(look.skin) ?? dice.pick("skin", SKINS);
  return { top, bottom, skin, hair: hexOf(look.hair) ?? dice.pick("hair", HAIRS) };
}

function chooseColors(
  dice: Dice,
  look: FigureLook,
  outfit: string,
  hat: PartName | undefined,
): Record<Dye, Color> {
  const { top, bottom, skin, hair } = chooseMainColors(dice, look, outfit);
  const bareArms =
    outfit === "dress" || outfit === "apron" || (outfit === "shirt" && dice.chance("shortSleeves"));
  const darkHat = hat === "top_hat" || look.mask;
  return {
    top: new Color(top),
    bottom: new Color(bottom),
    seat: new Color(outfit === "suit" || outfit === "coat" ? top : bottom),
    forearm: new Color(bareArms ? skin : top),
    shin: new Color(outfit === "dress" ? skin : bottom),
    skin: new Color(skin),
    hair: new Color(hair),
    shoes: new Color(outfit === "suit" ? BLACK : dice.pick("shoes", SHOES)),
    hat: new Color(hat === "hood" ? top : darkHat ? BLACK : dice.pick("hat color", HAT_COLORS)),
    accent: new Color(outfit === "apron" ? LINEN : dice.pick("tie", TIES)),
  };
}

function chooseHeadParts(
  dice: Dice,
  look: FigureLook,
  longHair: boolean,
  hat: PartName | undefined,
): PartName[] {
  if (hat === "hood") {
    return [];
  }
  const chosen = HAIRSTYLES.find((style) => style === look.hairstyle);
  if (chosen) {
    return [chosen];
  }
  if (longHair) {
    return [dice.pick("hair style", hat ? (["long", "bob"] as const) : LONG_HAIR)];
  }
  const child = (givenHeightOf(look) ?? Infinity) < MIN_ADULT_HEIGHT_M;
  const hair = hat || child ? "cropped" : dice.pick("hair style", SHORT_HAIR);
  return !child && !look.mask && dice.chance("beard") ? [hair, "beard"] : [hair];
}

function choosePhysique(
  dice: Dice,
  look: FigureLook,
  slight: boolean,
): Pick<Appearance, "scale" | "shoulders" | "girths"> {
  const heightM = givenHeightOf(look) ?? dice.between("height", 1.66, 1.9) - (slight ? 0.09 : 0);
  const scale = MathUtils.clamp(heightM, MIN_HEIGHT_M, MAX_HEIGHT_M) / RIG_HEIGHT_M;
  const build = BUILDS.get(look.build ?? dice.pick("build", COMMON_BUILDS)) ?? AVERAGE_BUILD;
  const shoulders = build.shoulders * (slight ? 0.92 : 1);
  const girths: Record<string, number | undefined> = {
    hips: (build.waist + build.limbs) / 2,
    spine: build.waist * (slight ? 0.88 : 1),
    chest: shoulders,
    // Heads differ less than heights do, which is what makes a small figure a child.
    head: HEAD_SIZE * scale ** -0.55,
    foot_l: 1,
    foot_r: 1,
  };
  return { scale, shoulders, girths: JOINTS.map((joint) => girths[joint.name] ?? build.limbs) };
}

/** All that shows from afar: the colours of top, bottom, skin and hair, as 0xRRGGBB. */
export function chooseTints({ name, look }: Person): number[] {
  const dice = new Dice(name);
  const { top, bottom, skin, hair } = chooseMainColors(dice, look, chooseOutfit(dice, look));
  return [top, bottom, skin, hair].map((color) => new Color(color).getHex());
}

function chooseDog(dice: Dice, look: FigureLook): Appearance {
  return {
    scale: MathUtils.clamp(givenHeightOf(look) ?? DOG_HEIGHT_M, 0.2, MAX_HEIGHT_M) / DOG_HEIGHT_M,
    shoulders: 1,
    girths: JOINTS.map(() => 1),
    colors: { ...chooseColors(dice, look, "shirt", undefined), accent: new Color(COLLAR) },
    striped: false,
    nearParts: ["dog"],
    farParts: ["dog"],
    phase: dice.roll("phase"),
    tempo: 1,
  };
}

export function chooseAppearance(name: string, look: FigureLook): Appearance {
  const dice = new Dice(name);
  if (isDog(look)) {
    return chooseDog(dice, look);
  }
  const outfit = chooseOutfit(dice, look);
  const hatName = look.hat ?? (dice.chance("hat") ? dice.pick("hat", COMMON_HATS) : "none");
  const hat = HATS.find((known) => known === hatName);
  const longHair =
    outfit === "dress" || (!look.mask && outfit !== "suit" && dice.chance("longHair"));
  const outline = [GARMENTS.find((garment) => garment === outfit), hat].filter(
    (part) => part !== undefined,
  );
  const mask: PartName[] = look.mask ? ["mask"] : [];
  return {
    ...choosePhysique(dice, look, longHair),
    colors: chooseColors(dice, look, outfit, hat),
    striped: outfit === "stripes",
    nearParts: ["body", ...outline, ...mask, ...chooseHeadParts(dice, look, longHair, hat)],
    farParts: ["farBody", ...outline],
    phase: dice.roll("phase"),
    tempo: dice.between("tempo", 0.88, 1.12),
  };
}
