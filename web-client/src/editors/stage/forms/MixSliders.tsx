import type { ReactNode } from "react";
import type { CrowdReport } from "walkon-client";
import { Button, Combobox, Section, Slider } from "../../../controls";
import { remove, set } from "../../../editing/changes";
import type { CrowdEntry } from "../../../editing/format";
import type { Path } from "../../../editing/json";
import { useBoard, useBoardState } from "../board";
import { mixableCategories, sharesOf, weightsFor } from "../mixes";
import { tinted, tintOf } from "../tints";

const NEWCOMER_SHARE = 0.15;

export interface MixProps {
  path: Path;
  crowd: CrowdEntry;
  /** The one whose mix is shown, or null for the usual mix. */
  shift: string | null;
}

function percent(share: number): number {
  return Math.round(100 * share);
}

/** The wanted share of each category, over the share that it has now. */
export function MixSliders(props: MixProps & { report: CrowdReport | null }): ReactNode {
  const { path, crowd, shift, report } = props;
  const { draft } = useBoard().studio;
  const categories = mixableCategories(useBoardState("catalogue"));
  const mixPath = shift === null ? [...path, "mix"] : [...path, "shifts", shift, "mix"];
  const weights = (shift === null ? crowd.mix : crowd.shifts?.[shift]?.mix) ?? {};
  const shares = sharesOf(weights);
  const isInForce = report?.mix === shift;
  const running = report?.activities.map(({ category, running }) => [category, running]);
  const actual = sharesOf(Object.fromEntries(running ?? []));
  const give = (category: string, share: number): unknown =>
    draft.edit(
      ...weightsFor(weights, category, share).map(([name, weight]) =>
        set([...mixPath, name], weight),
      ),
    );
  const unused = [...categories]
    .filter(([category]) => !shares.has(category))
    .map(([value, events]) => ({
      value,
      hint: events.filter((name) => name !== value).join(", "),
    }));
  return (
    <Section title={shift === null ? "Mix" : `Mix of ${shift}`}>
      <div className="shares">
        <small className="heads">
          <span>Wanted</span>
          <span>{isInForce ? "Now" : ""}</span>
        </small>
        {[...shares].map(([category, share]) => {
          const now = percent(actual.get(category) ?? 0);
          return (
            <div
              key={category}
              className="share-row"
              style={tinted(tintOf(crowd, category))}
              title={categories.get(category)?.join(", ")}
            >
              <Slider
                label={category}
                min={0}
                max={100}
                value={percent(share)}
                format={(wanted) => `${wanted}%`}
                onChange={(wanted = 0) => give(category, wanted / 100)}
              />
              {isInForce && (
                <>
                  <meter aria-label={`${category} now`} max={100} value={now} />
                  <small>{now}%</small>
                </>
              )}
              <Button
                icon="close"
                hint={`Take ${category} out of the mix`}
                onClick={() => draft.edit(remove([...mixPath, category]))}
              />
            </div>
          );
        })}
      </div>
      {report && !isInForce && <small>In force now: {report.mix ?? "the usual mix"}.</small>}
      <Combobox
        label="Add an activity"
        hidesLabel
        placeholder="Add an activity"
        options={unused}
        value={undefined}
        onChange={(category) => category && give(category, NEWCOMER_SHARE)}
      />
    </Section>
  );
}
