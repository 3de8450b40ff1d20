// Seeded chance for tests. `WALKON_SEED=2` tries another run.
export const SEED = Number(process.env.WALKON_SEED ?? 1);

/** Returns a function that gives whole numbers below its argument (Park and Miller's generator). */
export function dice(seed) {
  let state = seed;
  return (sides) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % sides;
  };
}
