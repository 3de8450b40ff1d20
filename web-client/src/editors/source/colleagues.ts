import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { type Cursor, colorOf } from "../../studio/company";

/** As a colleague's `Spot` has it: a line from 1, and a column from 0. */
export const SURFACE = "source";

export const showCarets = StateEffect.define<readonly Cursor[]>();

class Caret extends WidgetType {
  constructor(readonly cursor: Cursor) {
    super();
  }

  override toDOM(): HTMLElement {
    const element = Object.assign(document.createElement("span"), { className: "caret" });
    element.dataset.name = this.cursor.name;
    element.style.setProperty("--tint", colorOf(this.cursor.player));
    return element;
  }
}

/** Where colleagues are typing. */
export const carets = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const cursors = effects.find((effect) => effect.is(showCarets))?.value;
    const place = (cursor: Cursor): number => {
      const [number, column] = cursor.at.map(Math.round);
      const line = newDoc.line(Math.min(Math.max(number, 1), newDoc.lines));
      return line.from + Math.min(Math.max(column, 0), line.length);
    };
    const widgets = (cursors as readonly Cursor[] | undefined)
      ?.filter(({ on }) => on === SURFACE)
      .map((cursor) => Decoration.widget({ widget: new Caret(cursor) }).range(place(cursor)));
    return widgets ? Decoration.set(widgets, true) : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
