// A storyboard as one HTML file, with its pictures in it, laid out for paper.
import { cheapest } from "../common/lists";
import { counted, inWords } from "../common/words";
import type { World } from "../connection/world";
import { filmDetail } from "../figures/detail";
import type { Range } from "../reel/range";
import { type Breakdown, withBreakdown } from "./breakdown";
import { castIn, deedsIn, overlaps } from "./deeds";
import type { Line } from "./dialogue";
import type { Effort } from "./effort";
import { aspectOf, type Made, type Order, secondsOf, sizeOf } from "./order";
import { Projector } from "./projector";
import { exposureOf, type Setup } from "./setup";
import { createSheet, type Panel } from "./sheet";

/** About 300 to the inch on paper. */
const PICTURE_PIXELS = 960;
/** What only just reaches into a shot is no part of it. */
const SLIVER_TICKS = 5;
const JPEG_QUALITY = 0.88;

export function makeStoryboard(order: Order, effort: Effort): Promise<Made> {
  const detail = filmDetail(sizeOf(aspectOf(order), PICTURE_PIXELS).height);
  return withBreakdown({ ...order, detail }, effort, async (breakdown) => {
    const panels = await drawPanels(order, breakdown, effort);
    const shots = counted(panels.length, "shot");
    const facts = `${shots} · ${secondsOf(order).toFixed(1)} s · seed ${order.take.seed}`;
    const blob = new Blob([createSheet(order.title, facts, panels)], { type: "text/html" });
    return { blob, extension: "html", summary: shots };
  });
}

async function drawPanels(order: Order, breakdown: Breakdown, effort: Effort): Promise<Panel[]> {
  const { reenactment, setups } = breakdown;
  const canvas = document.createElement("canvas");
  const brush = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  const projector = new Projector(reenactment, effort.breathe);
  const panels: Panel[] = [];
  try {
    for await (const index of effort.count("Drawing the shots", setups.length, canvas)) {
      const setup = setups[index];
      const lines = breakdown.lines.filter((line) => overlaps(line, coreOf(setup)));
      const exposure = exposureOf(setup, tellingTick(setup, lines));
      Object.assign(canvas, sizeOf(exposure.pose.aspect, PICTURE_PIXELS));
      await projector.project(exposure, brush);
      panels.push({
        ...describe(order, setup, reenactment.screening.world),
        picture: canvas.toDataURL("image/jpeg", JPEG_QUALITY),
        lines,
      });
    }
  } finally {
    projector.dispose();
  }
  return panels;
}

function coreOf({ from, to }: Range): Range {
  const margin = Math.min(SLIVER_TICKS, (to - from) / 4);
  return { from: from + margin, to: to - margin };
}

/** The middle of the shot, or of the line of dialogue that is nearest to that. */
function tellingTick({ from, to }: Setup, lines: readonly Line[]): number {
  const middle = (from + to) / 2;
  const spoken = lines
    .filter(({ speaker }) => speaker !== null)
    .map((line) => (Math.max(line.from, from) + Math.min(line.to, to)) / 2);
  return spoken.length > 0 ? cheapest(spoken, (tick) => Math.abs(tick - middle)) : middle;
}

function describe(order: Order, setup: Setup, world: World): Omit<Panel, "picture" | "lines"> {
  const { marks } = order.take;
  const core = coreOf(setup);
  const lenses = [setup.from, setup.to].map((tick) => Math.round(setup.poseAt(tick).lens));
  const deeds = deedsIn(marks, core).map(
    (deed) => (deed.kind === "step" && deed.title) || inWords(deed.event),
  );
  return {
    number: setup.number,
    title: setup.title,
    camera: `${setup.camera}, ${[...new Set(lenses)].join(" to ")} mm`,
    fromSeconds: (setup.from - order.span.from) * world.tickSeconds,
    seconds: (setup.to - setup.from) * world.tickSeconds,
    beats: marks
      .filter((mark) => mark.kind === "beat")
      .filter((mark) => overlaps(mark, core))
      .map(({ beat, title }) => (title ? `${beat}. ${title}` : String(beat))),
    deeds: [...new Set(deeds)],
    cast: [...castIn(marks, core)]
      .filter((name) => world.actorNamed(name) !== undefined && !order.hidden.includes(name))
      .map((name) => world.titleOf(name)),
  };
}
