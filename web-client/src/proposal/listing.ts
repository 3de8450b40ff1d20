// Turns proposed shots into entries of the world file.
import type { StepMark, Take } from "walkon-client";
import { type Change, create, remove } from "../editing/changes";
import { type Cue, cueAt } from "../editing/cues";
import { entriesOf, freshName, namesOf, type WorldFile } from "../editing/format";
import { entryOf } from "../shots/entries";
import type { ProposedShot } from "./propose";

const NAMED_SUBJECTS = 2;
const MOUNT_WORDS = { fixed: "", pan: ", panning", track: ", tracking", crane: ", crane" };

export interface Listing {
  /** They make way for the new shots: the arc's own, and the cameras that only those use. */
  changes: readonly Change[];
  replacedCount: number;
  /** By name, in the order of their cuts. */
  shots: ReadonlyMap<string, ProposedShot>;
}

export function listingOf(
  world: WorldFile,
  arc: string,
  take: Take,
  proposed: readonly ProposedShot[],
): Listing {
  const replaced = entriesOf(world.shots).filter(([, shot]) => shot.arc === arc);
  const kept = entriesOf(world.shots).filter(([, shot]) => shot.arc !== arc);
  const isIdle = (name: string): boolean =>
    replaced.some(([, { camera }]) => camera === name) &&
    !kept.some(([, { camera }]) => camera === name);
  const cameraNames = new Set(namesOf(world.cameras).filter((name) => !isIdle(name)));
  const shotNames = new Set(kept.map(([name]) => name));
  const claim = (names: Set<string>, stem: string): string => {
    const name = freshName(stem, (each) => names.has(each));
    names.add(name);
    return name;
  };
  const changes = [
    ...replaced.map(([name]) => remove(["shots", name])),
    ...namesOf(world.cameras)
      .filter(isIdle)
      .map((name) => remove(["cameras", name])),
  ];
  const shots = new Map<string, ProposedShot>();
  proposed.forEach((shot, index) => {
    const name = claim(shotNames, `${arc}_${index + 1}`);
    const camera = claim(cameraNames, `${shot.subjects[0].name}_${shot.size}`);
    const cue = cueOf(take, namesOf(world.arcs?.[arc]?.steps), shot);
    changes.push(create(["cameras", camera], entryOf(shot.camera)));
    changes.push(create(["shots", name], { title: describe(shot), camera, ...cue }));
    shots.set(name, shot);
  });
  return { changes, replacedCount: replaced.length, shots };
}

function describe({ subjects, size, mount }: ProposedShot): string {
  const titles = subjects.map(({ title }) => title);
  const who =
    titles.length > NAMED_SUBJECTS
      ? `${titles[0]} and ${titles.length - 1} others`
      : titles.join(" and ");
  return `${who}: ${size}${MOUNT_WORDS[mount]}`;
}

/** A cue from the subjects' own step still fits when another seed has made them early or late. */
function cueOf(take: Take, authored: readonly string[], { tick, subjects }: ProposedShot): Cue {
  const isFit = (mark: StepMark): boolean =>
    authored.includes(mark.step) &&
    subjects.some(({ name }) => Object.values(mark.cast).includes(name)) &&
    // One that restarts would cut to the shot again.
    take.marks.every(
      (other) => other === mark || other.kind !== "step" || other.step !== mark.step,
    );
  return cueAt(take.marks, tick, take.sceneAt(tick).tick_ms, isFit);
}
