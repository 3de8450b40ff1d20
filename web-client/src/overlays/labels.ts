import "./labels.css";
import type { Camera } from "three";
import { type Bounds, overlap, type Point3, toStage } from "../common/geometry";

export interface Label {
  key: string;
  at: Point3;
  kind: "principal" | "character" | "extra" | "zone" | "player";
  name?: string;
  speech?: string;
  color?: string;
}

interface Drawn {
  element: HTMLElement;
  content: string;
  width: number;
  height: number;
}

const GAP_PIXELS = 3;
const MAX_NUDGES = 3;

/** Names and speech, as page text over the stage. Earlier labels get the better places. */
export class Labels {
  private readonly drawn = new Map<string, Drawn>();

  constructor(private readonly layer: HTMLElement) {}

  draw(labels: readonly Label[], camera: Camera): void {
    const { clientWidth, clientHeight } = this.layer;
    const taken: Bounds[] = [];
    const shown = new Set<string>();
    for (const label of labels) {
      const point = toStage(label.at).project(camera);
      if (Math.max(Math.abs(point.x), Math.abs(point.y), Math.abs(point.z)) > 1) {
        continue;
      }
      const drawn = this.prepare(label);
      const x = ((1 + point.x) / 2) * clientWidth;
      const y = ((1 - point.y) / 2) * clientHeight;
      const left = Math.min(Math.max(x - drawn.width / 2, 0), clientWidth - drawn.width);
      const place = findPlace(left, y, drawn, taken, label.kind === "extra" ? 0 : MAX_NUDGES);
      drawn.element.style.visibility = place ? "" : "hidden";
      shown.add(label.key);
      if (place) {
        taken.push(place);
        // The stem of a lifted label passes behind those that it was lifted over.
        drawn.element.style.zIndex = String(labels.length - taken.length);
        drawn.element.style.translate = `${place.left.toFixed(1)}px ${place.bottom.toFixed(1)}px`;
        drawn.element.style.setProperty("--stem", `${Math.round(y - place.top)}px`);
      }
    }
    for (const [key, { element }] of this.drawn) {
      if (!shown.has(key)) {
        element.remove();
        this.drawn.delete(key);
      }
    }
  }

  /** Measures a label only when its text changes, since measuring forces a layout. */
  private prepare({ key, kind, name, speech, color = "" }: Label): Drawn {
    const content = JSON.stringify([kind, name, speech, color]);
    const known = this.drawn.get(key);
    if (known?.content === content) {
      return known;
    }
    known?.element.remove();
    const element = this.layer.appendChild(createText(`label ${kind}`, ""));
    element.style.setProperty("--tint", color);
    if (speech) {
      element.append(createText("speech", speech));
    }
    if (name) {
      element.append(createText("name", name));
    }
    const drawn = { element, content, width: element.offsetWidth, height: element.offsetHeight };
    this.drawn.set(key, drawn);
    return drawn;
  }
}

function createText(className: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement("div"), { className, textContent });
}

/** Lifts a label over those in its way. Page y grows downwards, so `bottom` is the upper edge. */
function findPlace(
  left: number,
  foot: number,
  size: Drawn,
  taken: readonly Bounds[],
  nudges: number,
): Bounds | null {
  const place = { left, right: left + size.width, bottom: foot - size.height, top: foot };
  const rival = taken.find((other) => overlap(place, other));
  if (!rival) {
    return place;
  }
  return nudges > 0 ? findPlace(left, rival.bottom - GAP_PIXELS, size, taken, nudges - 1) : null;
}
