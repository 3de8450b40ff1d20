// What the toolbar, the transport and the keyboard can do, and what the help lists.
import type { Role } from "walkon-client";
import { hasRole } from "../connection/roles";
import { TABS } from "./bench";
import type { Studio } from "./context";
import { shiftSpeed, stepOn, togglePause } from "./pace";

export interface Action {
  /** As shown to people; compared with `KeyboardEvent.key`, ignoring case. */
  key: string;
  hint: string;
  /** The least that it needs, if a viewer may not do it. */
  role?: Role;
  run(studio: Studio): void;
}

export const ACTIONS = {
  pause: { key: "Space", hint: "Pause or resume", run: togglePause },
  stepBack: { key: ",", hint: "Look one tick back", run: ({ reel }) => reel.seek(reel.tick - 1) },
  step: { key: ".", hint: "Step one tick", run: stepOn },
  slower: { key: "[", hint: "Slower", run: (studio) => shiftSpeed(studio, -1) },
  faster: { key: "]", hint: "Faster", run: (studio) => shiftSpeed(studio, 1) },
  earlier: { key: "PageUp", hint: "Go to the mark before", run: ({ reel }) => reel.skip(-1) },
  later: { key: "PageDown", hint: "Go to the next mark", run: ({ reel }) => reel.skip(1) },
  start: { key: "Home", hint: "Go to the start", run: ({ reel }) => reel.seek(0) },
  live: { key: "End", hint: "Go back to the live world", run: ({ reel }) => reel.goLive() },
  in: { key: "{", hint: "Mark in", run: ({ reel }) => reel.markRange("from") },
  out: { key: "}", hint: "Mark out", run: ({ reel }) => reel.markRange("to") },
  story: { key: "1", hint: "Story camera", run: ({ view }) => view.set({ camera: "story" }) },
  orbit: { key: "2", hint: "Orbit camera", run: ({ view }) => view.set({ camera: "orbit" }) },
  top: { key: "3", hint: "Top-down camera", run: ({ view }) => view.set({ camera: "top" }) },
  follow: { key: "4", hint: "Follow the selected actor", run: follow },
  cut: {
    key: "5",
    hint: "Look through the cut of the shot list",
    run: ({ cutting }) => cutting.lookThrough(null),
  },
  home: { key: "0", hint: "See the whole world", run: ({ view }) => view.flyTo() },
  next: { key: "N", hint: "Select the next person or thing", run: (s) => shiftSelection(s, 1) },
  previous: { key: "P", hint: "Select the previous one", run: (s) => shiftSelection(s, -1) },
  play: { key: "Enter", hint: "Play as the selected actor", role: "player", run: play },
  release: {
    key: "Backspace",
    hint: "Release your actor",
    role: "player",
    run: ({ player }) => player.release(),
  },
  eyes: { key: "V", hint: "See through their eyes", run: toggleEyes },
  select: { key: "I", hint: "Select and inspect", run: ({ view }) => view.set({ tool: "select" }) },
  hand: {
    key: "G",
    hint: "Hand: touch and carry",
    role: "player",
    run: ({ view }) => view.set({ tool: "hand" }),
  },
  draw: {
    key: "B",
    hint: "Draw a line",
    role: "player",
    run: ({ view }) => view.set({ tool: "draw" }),
  },
  zones: { key: "Z", hint: "Show zones", run: ({ view }) => view.toggle("showsZones") },
  levels: { key: "L", hint: "Show levels", run: ({ view }) => view.toggle("showsLevels") },
  panels: { key: "H", hint: "Hide or show panels", run: ({ view }) => view.toggle("showsPanels") },
  help: { key: "?", hint: "Controls", run: ({ view }) => view.toggle("showsHelp") },
  cancel: { key: "Escape", hint: "Cancel, or select nothing", run: cancel },
} satisfies Record<string, Action>;

/** Those that this page's role allows. A player's are for the live world alone. */
export function actionsOf({ session }: Studio): Action[] {
  const { you, isAway } = session.get();
  return Object.values<Action>(ACTIONS).filter(
    ({ role }) => hasRole(you, role ?? "viewer") && !(isAway && role === "player"),
  );
}

export function handleKey(studio: Studio, event: KeyboardEvent): void {
  const key = event.key === " " ? "space" : event.key.toLowerCase();
  const presses = ["space", "enter"].includes(key) && isAimedAt(event, "button, a, summary");
  const isTaken = presses || isTyping(event) || event.defaultPrevented;
  if (key === "escape" && studio.view.get().aim) {
    studio.view.set({ aim: null });
    return;
  }
  if (hasRole(studio.session.get().you, "author") && handleChord(studio, event)) {
    event.preventDefault();
    return;
  }
  const action = actionsOf(studio).find((entry) => entry.key.toLowerCase() === key);
  if (action && !isTaken && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    action.run(studio);
  }
}

/** An author's keys, which work in the editors too. Returns whether it was one. */
function handleChord({ bench, draft, view }: Studio, event: KeyboardEvent): boolean {
  const key = event.key.toLowerCase();
  const digit = /^Digit([0-6])$/.exec(event.code)?.[1];
  // On some keyboards Alt and a digit is how a bracket is typed.
  const isText = key !== digit && isAimedAt(event, "input, textarea, [contenteditable]");
  if (event.altKey && !event.ctrlKey && digit && !isText) {
    bench.set({ tab: TABS[Number(digit) - 1] ?? null });
    return true;
  }
  if (key === "?" && !isAimedAt(event, "input, textarea, [contenteditable]")) {
    view.toggle("showsHelp");
    return true;
  }
  const hasOwnUndo = isAimedAt(event, "[contenteditable], [data-dirty=true], [type=search]");
  if ((event.ctrlKey || event.metaKey) && ["z", "y"].includes(key) && !hasOwnUndo) {
    draft[key === "y" || event.shiftKey ? "redo" : "undo"]();
    return true;
  }
  return false;
}

/** Plain keys belong to a field, or to the editor that has the focus. */
export function isTyping(event: KeyboardEvent): boolean {
  return isAimedAt(event, "select, input, textarea, .pane, .pane *");
}

function isAimedAt({ target }: KeyboardEvent, selector: string): boolean {
  return target instanceof Element && target.matches(selector);
}

function shiftSelection({ session, view }: Studio, direction: 1 | -1): void {
  const { world } = session.get();
  const id = world?.idOf(view.get().selected) ?? Math.min(-direction, 0);
  const objects = world?.scene.objects ?? [];
  view.select(objects.at((id + direction) % objects.length)?.name ?? null);
}

function selectedActor({ session, view }: Studio): string | null {
  const { selected } = view.get();
  return session.get().world?.actorNamed(selected) === undefined ? null : selected;
}

function follow(studio: Studio): void {
  if (selectedActor(studio) !== null) {
    studio.view.set({ camera: "follow" });
  }
}

function play(studio: Studio): void {
  const actor = selectedActor(studio);
  if (actor !== null) {
    void studio.player.play(actor);
  }
}

function toggleEyes(studio: Studio): void {
  const { camera, eyesOf } = studio.view.get();
  const actor = selectedActor(studio) ?? studio.session.get().played;
  if (camera === "eyes" && (actor === null || actor === eyesOf)) {
    leaveEyes(studio);
  } else if (actor !== null) {
    studio.view.set({ camera: "eyes", eyesOf: actor });
  }
}

export function leaveEyes({ session, view }: Studio): void {
  view.set({ camera: session.get().played === null ? "orbit" : "play" });
}

function cancel(studio: Studio): void {
  const { view } = studio;
  const { showsHelp, showsShare, aim, showsPanels, camera } = view.get();
  if (showsHelp || showsShare || aim || !showsPanels) {
    view.set({ showsHelp: false, showsShare: false, aim: null, showsPanels: true });
  } else if (camera === "eyes") {
    leaveEyes(studio);
  } else {
    view.select(null);
  }
}
