import type { ReactNode } from "react";
import { Spacer } from "../controls";
import { rove } from "../controls/roving";
import { TABS, type Tab } from "../editing/bench";
import { Button } from "./Button";
import { useTools } from "./context";
import { WorldName, WorldStatus } from "./Header";

/** Across the top of an author's page. */
export function AuthorBar({ tab }: { tab: Tab | null }): ReactNode {
  const { bench, draft } = useTools();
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
      <Button icon="undo" hint="Undo" shortcut="Ctrl+Z" onClick={() => draft.undo()} />
      <Button icon="redo" hint="Redo" shortcut="Ctrl+Shift+Z" onClick={() => draft.redo()} />
      <WorldStatus />
    </header>
  );
}
