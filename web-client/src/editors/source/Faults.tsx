import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { type ReactNode, useEffect, useMemo } from "react";
import type { Fault } from "walkon-client";
import { Button, Icon } from "../../controls";
import { Reason } from "../../controls/Reason";
import { sentence } from "../../editing/wording";
import { useSlice, useWarnings } from "../../studio/hooks";
import { goTo } from "./caret";
import type { Manuscript } from "./manuscript";
import { locate, outlineOf } from "./outline";

const MAX_LISTED = 50;

/** The word at a line and a column, which count from 1. */
function wordAt(doc: Text, line: number, column = 1): { from: number; to: number } {
  const row = doc.line(Math.min(Math.max(line, 1), doc.lines));
  const before = [...row.text].slice(0, column - 1).join("").length;
  const word = /^("[^"]*"?|\w+|.?)/.exec(row.text.slice(before))?.[0] ?? "";
  return { from: row.from + before, to: row.from + before + word.length };
}

function mark(doc: Text, faults: readonly Fault[], severity: Diagnostic["severity"]) {
  const outline = outlineOf(faults.length > 0 ? doc.toString() : "");
  return faults.slice(0, MAX_LISTED).map(({ pointer, message, line, column }) => {
    const { from, to } = line === undefined ? locate(outline, pointer) : wordAt(doc, line, column);
    return { from, to, severity, message: sentence(message), line: doc.lineAt(from).number };
  });
}

/** The daemon's faults and warnings, under the text and in it. */
export function Faults({ manuscript }: { manuscript: Manuscript }): ReactNode {
  const { view } = manuscript;
  const refusal = useSlice(manuscript, (state) => state.refusal);
  const warnings = useWarnings([]);
  const marks = useMemo(() => {
    if (!refusal) {
      return mark(view.state.doc, warnings, "warning");
    }
    const { faults, message } = refusal;
    return mark(view.state.doc, faults.length > 0 ? faults : [{ pointer: "", message }], "error");
  }, [view, refusal, warnings]);
  useEffect(() => {
    const fitting = marks.filter(({ to }) => to <= view.state.doc.length);
    view.dispatch(setDiagnostics(view.state, fitting));
  }, [view, marks]);
  return (
    <ul className="source-faults" aria-label="Faults" aria-live="polite">
      {marks.map(({ from, severity, message, line }) => (
        <li key={`${from} ${message}`}>
          <Button
            className={severity}
            onClick={() => {
              view.focus();
              goTo(view, from, true);
            }}
          >
            <Icon name="warning" />
            <b>Line {line}</b>
            <span>
              <Reason text={message} />
            </span>
          </Button>
        </li>
      ))}
    </ul>
  );
}
