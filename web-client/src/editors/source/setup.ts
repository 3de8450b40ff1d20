import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, foldGutter, foldKeymap, indentOnInput } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import type { Draft } from "../../editing/draft";
import { carets } from "./colleagues";
import { complete } from "./completion";
import { worldLanguage } from "./language";

/** Tab is left to move the focus, so that the keyboard is never trapped. */
export function extensionsFor(draft: Draft, save: () => void): Extension {
  return [
    worldLanguage,
    carets,
    lineNumbers(),
    foldGutter({ openText: "▾", closedText: "▸" }),
    highlightActiveLine(),
    highlightSelectionMatches(),
    bracketMatching(),
    closeBrackets(),
    indentOnInput(),
    history(),
    search({ top: true }),
    autocompletion({
      icons: false,
      override: [
        (context) => {
          const { document } = draft.get();
          return document && complete(context, document);
        },
      ],
    }),
    keymap.of([
      {
        key: "Mod-s",
        run: () => {
          save();
          return true;
        },
      },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...searchKeymap,
      ...historyKeymap,
      ...foldKeymap,
      ...lintKeymap,
    ]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "World file" }),
  ];
}
