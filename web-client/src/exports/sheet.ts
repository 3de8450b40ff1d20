// The page of a storyboard. It is built as elements, so that an author's text stays text.
import type { Line } from "./dialogue";

export interface Panel {
  /** A data URL. */
  picture: string;
  number: number;
  title: string | null;
  camera: string;
  fromSeconds: number;
  seconds: number;
  beats: readonly string[];
  deeds: readonly string[];
  cast: readonly string[];
  lines: readonly Line[];
}

const STYLE = `
@page {
  margin: 14mm;
  @bottom-right { content: counter(page) " / " counter(pages); font: 8pt sans-serif; color: #666; }
}
* { box-sizing: border-box; margin: 0; }
body { font: 9.5pt/1.35 Inter, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif; color: #1d1a17; background: #fff; overflow-wrap: anywhere; }
@media screen { body { max-width: 260mm; margin: auto; padding: 3vw; font-size: clamp(7pt, 1.8vw, 11pt); } }
header { display: flex; flex-wrap: wrap; gap: 0 6mm; align-items: baseline; justify-content: space-between; padding-bottom: 3mm; }
h1 { font-size: 1.7em; }
h2 { font-size: 1.15em; }
header p, article > div > p, dt { color: #666; }
article { display: grid; grid-template-columns: 1fr 1fr; gap: 5mm; padding: 4mm 0; border-top: 0.2mm solid #bbb; break-inside: avoid; }
img { align-self: start; max-width: 100%; max-height: 90mm; border: 0.3mm solid #1d1a17; }
dl { display: grid; grid-template-columns: 4.6em 1fr; gap: 0.8mm 2mm; margin-top: 2mm; }
dd { grid-column: 2; }
`;

export function createSheet(title: string, facts: string, panels: readonly Panel[]): string {
  const charset = element("meta");
  charset.setAttribute("charset", "utf-8");
  const head = element("head", charset, element("title", title), element("style", STYLE));
  const header = element("header", element("h1", title), element("p", facts));
  const page = element("html", head, element("body", header, ...panels.map(createPanel)));
  return `<!doctype html>\n${page.outerHTML}\n`;
}

function createPanel(panel: Panel): HTMLElement {
  const { picture, title, camera, fromSeconds, seconds, beats, deeds, cast, lines } = panel;
  const name = `Shot ${panel.number}${title ? `: ${title}` : ""}`;
  const spoken = lines.map(({ speaker, text }) => [
    element("b", speaker ?? "An extra"),
    ` “${text}”`,
  ]);
  const notes = element(
    "dl",
    ...entry(
      "Beat",
      beats.map((beat) => [beat]),
    ),
    ...entry("Action", joined(deeds, "; ")),
    ...entry("Cast", joined(cast, ", ")),
    ...entry("Dialogue", spoken),
  );
  const timing = `At ${fromSeconds.toFixed(1)} s, for ${seconds.toFixed(1)} s · ${camera}`;
  return element(
    "article",
    Object.assign(element("img"), { src: picture, alt: name }),
    element("div", element("h2", name), element("p", timing), notes),
  );
}

function joined(texts: readonly string[], separator: string): string[][] {
  return texts.length > 0 ? [[texts.join(separator)]] : [];
}

/** A term with no rows is left out. */
function entry(term: string, rows: readonly (Node | string)[][]): HTMLElement[] {
  return rows.length > 0 ? [element("dt", term), ...rows.map((row) => element("dd", ...row))] : [];
}

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
