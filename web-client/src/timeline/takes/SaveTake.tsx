import { type ReactNode, useState } from "react";
import { type JobOptions, Refused, type TakeSummary, titleOf } from "walkon-client";
import { NameDialog, NumberField, Row, Select } from "../../controls";
import { Working } from "../../controls/Working";
import type { Range } from "../../reel/range";
import type { Reel } from "../../reel/reel";
import { titleOfMark } from "../../reel/spans";
import { useTools } from "../../studio/context";
import { useWorld } from "../../studio/hooks";
import { useTimecode } from "../../studio/playhead";

const MAX_ARCS_OFFERED = 6;
const MAX_NAME_BYTES = 200;
const MAX_SECONDS = 3600;

interface Stretch extends Range {
  label: string;
}

/** An arc, from the world's start with the present seed. */
interface FreshRun {
  arc: string;
  seconds?: number;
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

function faultOfName(name: string, takes: readonly TakeSummary[]): string | undefined {
  if (new TextEncoder().encode(name).length > MAX_NAME_BYTES) {
    return `That is too long: the most is ${MAX_NAME_BYTES} bytes.`;
  }
  return takes.some((take) => take.name === name) ? "Another take has that name." : undefined;
}

function explain(error: Error): never {
  if (!(error instanceof Refused)) {
    throw new Error(
      `${error.message} If saving had begun and the daemon runs on, the take will be under Takes.`,
    );
  }
  throw error.code === "not_found" ? new Error("The daemon no longer has that run.") : error;
}

/** Asks for a name, and for a stretch of the run or an arc to play afresh. Saves that, and opens it. */
export function SaveTake(props: { takes: readonly TakeSummary[]; onClose(): void }): ReactNode {
  const { takes, onClose } = props;
  const { session, draft, reel } = useTools();
  const write = useTimecode();
  const { arcs } = useWorld().scene;
  // The live world runs on meanwhile, and what is offered must not.
  const [{ stretches, epoch }] = useState(() => ({ stretches: stretchesOf(reel), ...reel.get() }));
  const firstArc = arcs.length > 0 ? { arc: arcs[0].name } : undefined;
  const [chosen, choose] = useState<Stretch | FreshRun | undefined>(stretches.at(0) ?? firstArc);
  const [name, setName] = useState<string | null>(null);
  if (name !== null && chosen) {
    const work = async (options: JobOptions): Promise<void> => {
      if ("arc" in chosen) {
        await draft.settled();
      }
      const source = "arc" in chosen ? chosen : { epoch, from: chosen.from, to: chosen.to };
      const saved = await session.client
        .job("save_take", { name, ...source }, options)
        .catch(explain);
      onClose();
      if (saved) {
        reel.openTake(saved.take);
      }
    };
    return <Working title={`Saving “${name}”`} {...{ work, onClose }} />;
  }
  const whyNot = (wanted: string): string | undefined =>
    chosen
      ? faultOfName(wanted, takes)
      : "Nothing has happened yet. Let the world run, or play a story, first.";
  // The dialog is replaced by the work's, and must not close.
  const save = (wanted: string): Promise<never> => new Promise(() => setName(wanted));
  const fresh = chosen && "arc" in chosen ? chosen : undefined;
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
          <Source
            key={index}
            label={stretch.label}
            note={`${write(stretch.from, 0)} to ${write(stretch.to, 0)}`}
            isChosen={stretch === chosen}
            onChoose={() => choose(stretch)}
          />
        ))}
        {firstArc && (
          <Source
            label="An arc, played afresh"
            note="out of sight"
            isChosen={fresh !== undefined}
            onChoose={() => choose(firstArc)}
          />
        )}
      </fieldset>
      {fresh && <FreshRunFields value={fresh} onChange={choose} />}
    </NameDialog>
  );
}

interface SourceProps {
  label: string;
  note: string;
  isChosen: boolean;
  onChoose(): void;
}

function Source({ label, note, isChosen, onChoose }: SourceProps): ReactNode {
  return (
    <label>
      <input type="radio" name="source" checked={isChosen} onChange={onChoose} />
      <span>{label}</span>
      <small>{note}</small>
    </label>
  );
}

function FreshRunFields(props: { value: FreshRun; onChange(run: FreshRun): void }): ReactNode {
  const { value, onChange } = props;
  const { arcs } = useWorld().scene;
  return (
    <Row>
      <Select
        label="Arc"
        options={arcs.map((arc) => ({ value: arc.name, label: titleOf(arc) }))}
        value={value.arc}
        onChange={(arc = value.arc) => onChange({ ...value, arc })}
      />
      <NumberField
        label="Length"
        unit="s"
        placeholder="To its end"
        min={1}
        max={MAX_SECONDS}
        value={value.seconds}
        onChange={(seconds) => onChange({ ...value, seconds })}
      />
    </Row>
  );
}
