// JSON with comments and trailing commas, which CodeMirror's own JSON grammar would mark as errors.
import {
  foldService,
  HighlightStyle,
  LanguageSupport,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import { tags } from "@lezer/highlight";

interface Scanning {
  depth: number;
  isInComment: boolean;
}

function token(stream: StringStream, state: Scanning): string | null {
  if (state.isInComment || stream.match("/*")) {
    state.isInComment = !stream.match(/^.*?\*\//);
    if (state.isInComment) {
      stream.skipToEnd();
    }
    return "comment";
  }
  if (stream.match(/^\/\/.*/)) {
    return "comment";
  }
  if (stream.match(/^"(?:[^"\\]|\\.)*"?/)) {
    return stream.match(/^\s*:/, false) ? "propertyName" : "string";
  }
  if (stream.match(/^[-+.\w]+/)) {
    return "literal";
  }
  const mark = stream.next() ?? " ";
  state.depth += Number("{[".includes(mark)) - Number("}]".includes(mark));
  return mark.trim() ? "punctuation" : null;
}

/** A line that ends with a bracket folds as far as the next line that is no deeper. */
function fold(
  { doc }: EditorState,
  start: number,
  end: number,
): { from: number; to: number } | null {
  const first = doc.lineAt(start);
  if (!/[{[]\s*$/.test(first.text)) {
    return null;
  }
  const depth = first.text.search(/\S/);
  for (let number = first.number + 1; number <= doc.lines; number++) {
    const { text, from } = doc.line(number);
    const indent = text.search(/\S/);
    if (indent >= 0 && indent <= depth) {
      return { from: end, to: from + indent };
    }
  }
  return null;
}

const COLORS = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--blue)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.literal, color: "var(--accent)" },
  { tag: tags.punctuation, color: "var(--muted)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

export const worldLanguage = new LanguageSupport(
  StreamLanguage.define<Scanning>({
    startState: () => ({ depth: 0, isInComment: false }),
    token,
    indent: ({ depth }, after, { unit }) =>
      unit * Math.max(depth - Number(/^[}\]]/.test(after)), 0),
    languageData: {
      commentTokens: { line: "//" },
      closeBrackets: { brackets: ["{", "[", '"'] },
      indentOnInput: /^\s*[}\]]$/,
    },
  }),
  [syntaxHighlighting(COLORS), foldService.of(fold)],
);
