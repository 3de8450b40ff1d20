/** Every part that a figure can be drawn with: the body, and the clothes, hair and hats that go over it. */
import { type BufferGeometry, SphereGeometry } from "three";
import { buildBody, buildFarBody, HEAD_BINDING, TORSO_BINDING, TORSO_SIDES } from "./body";
import { buildDog } from "./dog/anatomy";
import {
  type Binding,
  box,
  byHeight,
  ellipsoid,
  finish,
  loft,
  type Paint,
  patch,
  type Ring,
  SIDES,
  sidePatch,
  type Triple,
} from "./shapes";

const HEAD_SIDES = 10;
const SHIRT_WHITE = "#f2f0ea";
const MASK_BLACK = "#17161a";

// biome-ignore format: a table of rings reads best with several to a line
const RINGS = {
  skirt: [[0.52, 0, 0], [0.47, 0.255, 0.185], [0.8, 0.212, 0.15], [0.96, 0.18, 0.13, -0.004], [1.09, 0.15, 0.11, 0.004]],
  coatOpening: [[0.58, 0.212, 0.152], [0.8, 0.208, 0.146], [0.97, 0.184, 0.132, -0.004], [1.1, 0.159, 0.117, 0.004], [1.25, 0.177, 0.127, 0.008]],
  sash: [[1.06, 0.166, 0.122, 0.003], [1.11, 0.158, 0.117, 0.004]],
  coatTails: [[0.62, 0, 0], [0.58, 0.208, 0.148], [0.8, 0.204, 0.142], [0.97, 0.18, 0.128, -0.004], [1.09, 0.155, 0.113, 0.004]],
  collar: [[1.44, 0.105, 0.085, -0.008], [1.52, 0.08, 0.074, -0.018], [1.48, 0.04, 0.04, -0.01]],
  jacketHem: [[0.85, 0.192, 0.132, -0.004], [0.98, 0.174, 0.121, -0.004]],
  shirtCollar: [[1.465, 0.07, 0.068, -0.003], [1.505, 0.056, 0.057, -0.003]],
  apronSkirt: [[0.55, 0.215, 0.16], [0.8, 0.21, 0.152], [0.97, 0.182, 0.13], [1.09, 0.162, 0.119, 0.004]],
  apronBib: [[1.1, 0.159, 0.117, 0.004], [1.27, 0.182, 0.131, 0.008], [1.36, 0.194, 0.119, 0.002]],
  longHair: [[1.33, 0, 0, -0.115], [1.36, 0.09, 0.03, -0.11], [1.52, 0.112, 0.07, -0.06], [1.66, 0.106, 0.09, -0.025]],
  bob: [[1.53, 0, 0, -0.03], [1.515, 0.108, 0.082, -0.036], [1.58, 0.122, 0.096, -0.03], [1.68, 0.1, 0.095, -0.018]],
  ponytail: [[1.43, 0, 0, -0.15], [1.56, 0.036, 0.036, -0.16], [1.67, 0.03, 0.034, -0.135], [1.7, 0, 0, -0.1]],
  fringe: [[1.56, 0.075, 0.07], [1.6, 0.1, 0.108], [1.665, 0.102, 0.111], [1.7, 0.075, 0.08]],
  beard: [[1.475, 0, 0, 0.06], [1.5, 0.052, 0.058, 0.045], [1.55, 0.082, 0.088, 0.018], [1.6, 0.092, 0.07, 0.005]],
  mask: [[1.612, 0.098, 0.112, 0.008], [1.64, 0.102, 0.116, 0.006], [1.672, 0.097, 0.11, 0.005]],
  cap: [[1.675, 0.108, 0.122], [1.74, 0.096, 0.108], [1.778, 0.055, 0.06], [1.785, 0, 0]],
  peak: [[1.678, 0, 0, 0.11], [1.672, 0.088, 0.1, 0.11], [1.682, 0.086, 0.098, 0.11], [1.7, 0, 0, 0.09]],
  beanie: [[1.7, 0.108, 0.122], [1.765, 0.088, 0.098], [1.8, 0.045, 0.05], [1.808, 0, 0]],
  beanieFold: [[1.672, 0.11, 0.124], [1.715, 0.113, 0.127], [1.72, 0.1, 0.11]],
  brim: [[1.675, 0, 0], [1.675, 0.18, 0.195], [1.684, 0.186, 0.2], [1.687, 0.178, 0.192], [1.7, 0.1, 0.11]],
  crown: [[1.69, 0.11, 0.123], [1.79, 0.092, 0.105], [1.805, 0.07, 0.085], [1.795, 0, 0]],
  hatBand: [[1.695, 0.114, 0.127], [1.728, 0.108, 0.121]],
  stovepipe: [[1.69, 0.105, 0.118], [1.91, 0.114, 0.126], [1.915, 0.105, 0.117], [1.915, 0, 0]],
  hood: [[1.43, 0.14, 0.1, -0.02], [1.52, 0.11, 0.095, -0.035], [1.64, 0.128, 0.118, -0.035], [1.72, 0.118, 0.14, -0.005], [1.78, 0.065, 0.09, -0.02], [1.795, 0, 0, -0.04]],
} as const satisfies Record<string, readonly Ring[]>;

// biome-ignore format: one patch to a line
const PATCHES = {
  shirtFront: [[0, 1.27, 0.137], [0.062, 1.385, 0.103], [0, 1.385, 0.112]],
  shirtTop: [[0, 1.385, 0.112], [0.062, 1.385, 0.103], [0.055, 1.47, 0.056], [0, 1.47, 0.07]],
  lapel: [[0, 1.235, 0.139], [0.108, 1.385, 0.098], [0.055, 1.39, 0.107]],
  tie: [[0, 1.25, 0.145], [0.024, 1.29, 0.139], [0.014, 1.388, 0.117], [-0.014, 1.388, 0.117], [-0.024, 1.29, 0.139]],
  knot: [[-0.014, 1.388, 0.117], [0.014, 1.388, 0.117], [0.018, 1.462, 0.08], [-0.018, 1.462, 0.08]],
  strap: [[0.07, 1.355, 0.116], [0.1, 1.355, 0.108], [0.08, 1.47, 0.045], [0.055, 1.478, 0.05]],
} as const satisfies Record<string, readonly Triple[]>;

/** Cloth below the waist follows the thigh on its side; along the middle it hangs between the two. */
const SKIRT_BINDING: Binding = (point) => {
  if (point.y > 0.84) {
    return TORSO_BINDING(point);
  }
  const [left, right] = SIDES.map(({ suffix }) =>
    byHeight([`thigh_${suffix}`, 0.78], ["hips", 0.98])(point),
  );
  if (Math.abs(point.x) < 0.02) {
    return [left[0], right[0], 0.5];
  }
  return point.x > 0 ? left : right;
};

function onHead(rings: readonly Ring[], paint: Paint): BufferGeometry {
  return finish(loft(rings, HEAD_SIDES), paint, HEAD_BINDING);
}

function onTorso(rings: readonly Ring[], paint: Paint): BufferGeometry {
  return finish(loft(rings, TORSO_SIDES), paint, SKIRT_BINDING);
}

function onBothSides(corners: readonly Triple[], paint: Paint): BufferGeometry[] {
  return SIDES.map(({ sign }) => finish(sidePatch(corners, sign), paint, TORSO_BINDING));
}

function tuft(radii: Triple, centre: Triple): BufferGeometry {
  return finish(ellipsoid(radii, centre), "hair", HEAD_BINDING);
}

/** A dome tipped back, so that it runs from the brow to the nape. */
function scalp(): BufferGeometry {
  const dome = new SphereGeometry(1, HEAD_SIDES, 4, 0, 2 * Math.PI, 0, 0.54 * Math.PI).rotateY(
    Math.PI / 2,
  );
  return finish(
    dome.rotateX(-0.62).scale(0.106, 0.126, 0.123).translate(0, 1.638, 0),
    "hair",
    HEAD_BINDING,
  );
}

function buildSuit(): BufferGeometry[] {
  return [
    onTorso(RINGS.jacketHem, "top"),
    onTorso(RINGS.shirtCollar, SHIRT_WHITE),
    ...onBothSides(PATCHES.shirtFront, SHIRT_WHITE),
    ...onBothSides(PATCHES.shirtTop, SHIRT_WHITE),
    ...onBothSides(PATCHES.lapel, ["top", 0.6]),
    finish(patch(PATCHES.tie), "accent", TORSO_BINDING),
    finish(patch(PATCHES.knot), "accent", TORSO_BINDING),
  ];
}

function buildCoat(): BufferGeometry[] {
  return [
    onTorso(RINGS.coatTails, "top"),
    onTorso(RINGS.sash, ["top", 0.5]),
    finish(loft(RINGS.coatOpening, 2, 5), ["top", 0.4], SKIRT_BINDING),
    onTorso(RINGS.collar, ["top", 0.75]),
    ...onBothSides(PATCHES.lapel, ["top", 0.6]),
  ];
}

function buildApron(): BufferGeometry[] {
  return [
    finish(loft(RINGS.apronSkirt, 4, 144), "accent", SKIRT_BINDING),
    finish(loft(RINGS.apronBib, 2, 72), "accent", TORSO_BINDING),
    onTorso(RINGS.sash, ["accent", 0.85]),
    ...onBothSides(PATCHES.strap, "accent"),
  ];
}

function buildMask(): BufferGeometry[] {
  const eyes = SIDES.flatMap(({ sign }) => [
    finish(
      ellipsoid([0.022, 0.014, 0.012], [sign * 0.04, 1.64, 0.107], 6),
      SHIRT_WHITE,
      HEAD_BINDING,
    ),
    finish(box([0.013, 0.016, 0.006], [sign * 0.04, 1.64, 0.118]), MASK_BLACK, HEAD_BINDING),
  ]);
  return [onHead(RINGS.mask, MASK_BLACK), ...eyes];
}

export const PARTS = {
  dog: buildDog,
  body: buildBody,
  farBody: buildFarBody,
  suit: buildSuit,
  coat: buildCoat,
  apron: buildApron,
  dress: () => [onTorso(RINGS.skirt, "bottom"), onTorso(RINGS.sash, ["top", 0.5])],
  mask: buildMask,
  cropped: () => [scalp()],
  swept: () => [scalp(), tuft([0.082, 0.042, 0.08], [0.014, 1.735, 0.042])],
  curly: () => [scalp(), tuft([0.128, 0.105, 0.125], [0, 1.705, -0.028])],
  balding: () => [finish(loft(RINGS.fringe, 6, 216).rotateY(Math.PI), "hair", HEAD_BINDING)],
  long: () => [
    scalp(),
    finish(loft(RINGS.longHair, 8), "hair", byHeight(["chest", 1.36], ["head", 1.56])),
  ],
  bob: () => [scalp(), onHead(RINGS.bob, "hair")],
  bun: () => [scalp(), tuft([0.055, 0.055, 0.055], [0, 1.745, -0.095])],
  ponytail: () => [scalp(), finish(loft(RINGS.ponytail, 6), "hair", HEAD_BINDING)],
  beard: () => [onHead(RINGS.beard, "hair")],
  cap: () => [onHead(RINGS.cap, "hat"), onHead(RINGS.peak, ["hat", 0.7])],
  beanie: () => [onHead(RINGS.beanie, "hat"), onHead(RINGS.beanieFold, ["hat", 0.7])],
  brimmed: () => [
    onHead(RINGS.brim, "hat"),
    onHead(RINGS.crown, "hat"),
    onHead(RINGS.hatBand, ["hat", 0.3]),
  ],
  top_hat: () => [
    onHead(RINGS.brim, "hat"),
    onHead(RINGS.stovepipe, "hat"),
    onHead(RINGS.hatBand, "accent"),
  ],
  hood: () => [
    finish(loft(RINGS.hood, HEAD_SIDES), ["hat", 0.85], byHeight(["chest", 1.43], ["head", 1.52])),
  ],
} as const satisfies Record<string, () => BufferGeometry[]>;

export type PartName = keyof typeof PARTS;
