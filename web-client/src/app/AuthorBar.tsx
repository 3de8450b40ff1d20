import type { ReactNode } from "react";
import { Spacer } from "../controls";
import { ActionButton } from "../controls/ActionButton";
import { Button } from "../controls/Button";
import { rove } from "../controls/roving";
import { ACTIONS } from "../studio/actions";
import { TABS, type Tab } from "../studio/bench";
import { colorOf } from "../studio/company";
import { useTools } from "../studio/context";
import { useSlice } from "../studio/hooks";
import { Together } from "../together/Together";
import { WorldName, WorldStatus } from "./WorldBar";

/** Across the top of an author's page. */
export function AuthorBar({ tab }: { tab: Tab | null }): ReactNode {
  const { bench, company } = useTools();
  const colleagues = useSlice(company, (state) => state.colleagues);
  return (
    <header className="author-bar world-bar">
      <WorldName />
      <div className="editor-tabs">
        <div
          role="tablist"
          aria-label="Editors"
          onKeyDown={(event) => rove(event, "[role=tab]", "row")?.click()}
        >
          {TABS.map((each, index) => (
            <button
              key={each}
              id={`tab-${each}`}
              type="button"
              role="tab"
              title={`Alt+${index + 1}`}
              aria-selected={each === tab}
              aria-controls={each === tab ? "editor" : undefined}
              tabIndex={each === (tab ?? TABS[0]) ? 0 : -1}
              onClick={() => bench.set({ tab: each })}
            >
              {each}
              <span className="who" aria-hidden="true">
                {colleagues.map(
                  ({ player, tab }) =>
                    tab === each && <i key={player} style={{ background: colorOf(player) }} />,
                )}
              </span>
            </button>
          ))}
        </div>
        {tab && (
          <Button
            icon="fold"
            hint="Fold the editor away"
            shortcut="Alt+0"
            onClick={() => bench.set({ tab: null })}
          />
        )}
      </div>
      <Spacer />
      <Together />
      <WorldStatus />
      <ActionButton action={ACTIONS.help} icon="help" className="roomy" />
    </header>
  );
}
