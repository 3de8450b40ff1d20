// What the tests of cameras and shots share.

/** A yard with a long wall on its sunny side, where a camera would else like to stand. */
export function yard(extras) {
  const box = (west, south, east, north, height) => ({
    polygon: [
      [west, south],
      [east, south],
      [east, north],
      [west, north],
    ],
    height,
  });
  return {
    walkon: 1,
    seed: 3,
    use: ["standard"],
    ground: {
      size: [30, 22],
      obstacles: {
        hall: box(0, 17, 30, 22, 7),
        wall: box(7, 7, 24, 7.5, 4),
        pier: box(13, 11, 14, 12, 5),
      },
    },
    zones: { yard: { polygon: box(2, 8, 28, 16).polygon } },
    objects: {
      ann: { type: "actor", title: "Ann", at: [8, 9.5] },
      bob: { type: "actor", title: "Bob", at: [19, 9] },
      cy: { type: "actor", title: "Cy", at: [27, 15] },
      ...(extras > 0 && { extra: { type: "actor", count: extras, in: "yard" } }),
    },
    crowds: { folk: { zone: "yard", mix: { wander: 1 } } },
    arcs: {
      meet: {
        steps: {
          come: { beat: 1, event: "GoTo", cast: { who: "ann" }, with: { to: [16, 9] } },
          stay: { event: "WaitAt", cast: { who: "bob" }, with: { at: [19, 9] }, ends_with: "come" },
          talk: { beat: 2, event: "CallAndConverse", cast: { caller: "bob", called: "ann" } },
          spy: {
            beat: 2,
            event: "LookAt",
            cast: { who: "cy", at: "bob" },
            with: { time: "60s" },
            ends_with: "talk",
          },
        },
      },
    },
  };
}
