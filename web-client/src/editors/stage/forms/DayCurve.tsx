import type { ReactNode } from "react";
import { Button, ClockField, Row, Section, TextField } from "../../../controls";
import { create, remove } from "../../../editing/changes";
import { namesOf } from "../../../editing/format";
import { useTools } from "../../../studio/context";
import { useSlice } from "../../../studio/hooks";
import { PhraseList, roleOf } from "../../phrases";
import { DAY_MINUTES, sharesOf, stretchesOf } from "../mixes";
import { tintOf } from "../tints";
import type { MixProps } from "./MixSliders";

const SCOPE = { roles: [roleOf("self", "crowd")], params: [] };
const HOURS_MARKED = [0, 6, 12, 18, 24];
const SUGGESTED_SHIFTS = [
  ["evening", "18:00", "22:00"],
  ["night", "22:00", "06:00"],
  ["morning", "06:00", "10:00"],
  ["noon", "12:00", "14:00"],
];

type Props = MixProps & { onChoose(shift: string | null): void };

/** The mix through the day, and the shifts that change it. */
export function DayCurve(props: Props): ReactNode {
  const { path, crowd, shift, onChoose } = props;
  const { draft } = useTools();
  const names = namesOf(crowd.shifts);
  const add = (): void => {
    const [stem, from, until] =
      SUGGESTED_SHIFTS.find(([name]) => !names.includes(name)) ?? SUGGESTED_SHIFTS[0];
    const name = draft.freshName([...path, "shifts"], stem);
    void draft.edit(create([...path, "shifts", name], { from, until, mix: crowd.mix ?? {} }));
    onChoose(name);
  };
  return (
    <Section title="Day curve" tools={<Button icon="plus" hint="Add a shift" onClick={add} />}>
      <Chart {...props} />
      {names.length === 0 ? (
        <small>The same all day. Add a shift to give some hours a mix of their own.</small>
      ) : (
        <fieldset className="segments" aria-label="Mix to edit">
          {[null, ...names].map((name) => (
            <Button key={name ?? ""} pressed={name === shift} onClick={() => onChoose(name)}>
              {name ?? "Usual"}
            </Button>
          ))}
        </fieldset>
      )}
      {shift !== null && <ShiftFields {...props} shift={shift} />}
    </Section>
  );
}

function Chart({ crowd, shift, onChoose }: Props): ReactNode {
  const minute = useSlice(useTools().session, ({ status }) =>
    Math.floor((status?.clock ?? 0) / 60),
  );
  const across = (minutes: number): string => `${(100 * minutes) / DAY_MINUTES}%`;
  return (
    <div className="day" aria-hidden="true">
      <div>
        {stretchesOf(crowd).map((stretch) => {
          const mix = stretch.shift === null ? crowd.mix : crowd.shifts?.[stretch.shift]?.mix;
          return (
            <button
              key={stretch.from}
              type="button"
              tabIndex={-1}
              title={stretch.shift ?? "The usual mix"}
              data-chosen={stretch.shift === shift}
              style={{ width: across(stretch.until - stretch.from) }}
              onClick={() => onChoose(stretch.shift)}
            >
              {[...sharesOf(mix)].map(([category, share]) => (
                <i
                  key={category}
                  style={{ flexGrow: share, background: tintOf(crowd, category) }}
                />
              ))}
            </button>
          );
        })}
        <b style={{ left: across(minute % DAY_MINUTES) }} />
      </div>
      <small>
        {HOURS_MARKED.map((hour) => (
          <span key={hour}>{hour}</span>
        ))}
      </small>
    </div>
  );
}

function ShiftFields({ path, crowd, shift, onChoose }: Props & { shift: string }): ReactNode {
  const { draft } = useTools();
  const own = [...path, "shifts", shift];
  const rename = async (to = shift): Promise<unknown> => {
    const refusal = await draft.rename(own, to);
    onChoose(refusal ? shift : to);
    return refusal;
  };
  const discard = remove(namesOf(crowd.shifts).length > 1 ? own : own.slice(0, -1));
  return (
    <>
      <Row>
        <TextField label="Shift" path={own} value={shift} required onChange={rename} />
        <Button icon="trash" hint="Delete the shift" onClick={() => draft.edit(discard)} />
      </Row>
      <Row>
        <ClockField label="From" path={[...own, "from"]} placeholder="00:00" />
        <ClockField label="Until" path={[...own, "until"]} placeholder="24:00" />
      </Row>
      <PhraseList label="Only when" path={[...own, "when"]} scope={SCOPE} />
    </>
  );
}
