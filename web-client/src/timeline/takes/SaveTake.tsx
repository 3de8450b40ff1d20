import { type ReactNode, useState } from "react";
import { type JobOptions, Refused, type TakeSummary } from "walkon-client";
import { NameDialog } from "../../controls";
import { Working } from "../../controls/Working";
import type { Range, Reel } from "../../reel/reel";
import { titleOfMark } from "../../reel/spans";
import { useTools } from "../../studio/context";
import { useTimecode } from "../../studio/playhead";

const MAX_ARCS_OFFERED = 6;
const MAX_NAME_BYTES = 200;

interface Stretch extends Range {
  label: string;
}

/** What is worth offering of the branch on the timeline, the likeliest first. */
function stretchesOf(reel: Reel): Stretch[] {
  const { first, range, marks } = reel.get();
  const { last } = reel.playhead.get();
  const usual = reel.usualSpan();
  const isUsual = ({ from, to }: Range): number => Number(from === usual.from && to === usual.to);
  const arcs = marks
    .filter(({ kind }) => kind === "arc")
    .map((arc) => ({
      label: titleOfMark(arc),
      from: Math.max(arc.from, first),
      to: arc.to ?? last,
    }))
    .reverse()
    .sort((a, b) => isUsual(b) - isUsual(a));
  return [
    ...(range ? [{ label: "From in to out", ...range }] : []),
    ...arcs.slice(0, MAX_ARCS_OFFERED),
    { label: "The whole run", from: first, to: last },
  ].filter(({ from, to }) => from < to);
}

function freshName(takes: readonly TakeSummary[]): string {
  const numbers = takes.map(({ name }) => Number(/^Take (\d{1,6})$/.exec(name ?? "")?.[1] ?? 0));
  return `Take ${Math.max(takes.length, ...numbers) + 1}`;
}

function explain(error: Error): never {
  if (!(error instanceof Refused)) {
    throw new Error(
      `${error.message} If saving had begun and the daemon runs on, the take will be under Takes.`,
    );
  }
  throw error.code === "not_found" ? new Error("The daemon no longer has that run.") : error;
}

/** Asks for a name and a stretch of the run, saves that, and opens it. */
export function SaveTake(props: { takes: readonly TakeSummary[]; onClose(): void }): ReactNode {
  const { takes, onClose } = props;
  const { session, reel } = useTools();
  const write = useTimecode();
  // The live world runs on meanwhile, and what is offered must not.
  const [{ stretches, epoch }] = useState(() => ({ stretches: stretchesOf(reel), ...reel.get() }));
  const [chosen, choose] = useState(stretches.at(0));
  const [name, setName] = useState<string | null>(null);
  if (name !== null && chosen) {
    const work = async (options: JobOptions): Promise<void> => {
      const fields = { name, epoch, from: chosen.from, to: chosen.to };
      const saved = await session.client.job("save_take", fields, options).catch(explain);
      onClose();
      if (saved) {
        reel.openTake(saved.take);
      }
    };
    return <Working title={`Saving “${name}”`} {...{ work, onClose }} />;
  }
  const whyNot = (wanted: string): string | undefined => {
    if (!chosen) {
      return "Nothing has happened yet. Let the world run, or play a story, first.";
    }
    if (new TextEncoder().encode(wanted).length > MAX_NAME_BYTES) {
      return `That is too long: the most is ${MAX_NAME_BYTES} bytes.`;
    }
    return takes.some((take) => take.name === wanted) ? "Another take has that name." : undefined;
  };
  // The dialog is replaced by the work's, and must not close.
  const save = (wanted: string): Promise<never> => new Promise(() => setName(wanted));
  return (
    <NameDialog
      title="Save a take"
      verb="Save"
      initial={freshName(takes)}
      onName={save}
      {...{ whyNot, onClose }}
    >
      <fieldset className="stretches" aria-label="What to keep">
        {stretches.map((stretch, index) => (
          <label key={index}>
            <input
              type="radio"
              name="stretch"
              checked={stretch === chosen}
              onChange={() => choose(stretch)}
            />
            <span>{stretch.label}</span>
            <small>
              {write(stretch.from, 0)} to {write(stretch.to, 0)}
            </small>
          </label>
        ))}
      </fieldset>
    </NameDialog>
  );
}
