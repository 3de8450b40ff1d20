import type { ReactNode } from "react";
import { Dialog } from "../controls";
import { actionsOf } from "../studio/actions";
import { useRole, useStudio } from "../studio/context";
import { useSlice } from "../studio/hooks";
import { SHORTCUTS } from "../studio/shortcuts";

type Keys = readonly (readonly [string, string])[];

const GESTURES: Keys = [
  ["Drag", "Turn the camera"],
  ["Right-drag", "Move it"],
  ["Scroll", "Zoom"],
  ["Double-click", "Fly down to a place"],
  ["Click", "Inspect anyone or anything"],
];

const GESTURES_OF_PLAY: Keys = [
  ["W A S D", "Walk your actor; with Shift, run"],
  ["Q, E", "Turn the camera round them"],
  ["1 to 9, 0", "While playing, pick from the menu"],
];

const TIMELINE_KEYS: Keys = [
  ["←, →", "A tick back or on; with Shift, a second"],
  ["↑, ↓", "The mark before, or the next"],
  ["I, O, X", "Mark in, mark out; clear both"],
  ["+, -, \\", "Zoom in, out; show the whole run"],
  ["Double-click", "Zoom to a mark"],
];

export function Help(): ReactNode {
  const tools = useStudio();
  const tab = useSlice(tools.bench, (state) => state.tab);
  const isAuthor = useRole("author");
  const ofPlay = useRole("player") ? GESTURES_OF_PLAY : [];
  const keys: Keys = actionsOf(tools).map(({ key, hint }) => [key, hint]);
  const groups: [string, Keys | undefined][] = [
    [`In ${tab}`, isAuthor && tab ? SHORTCUTS[tab] : undefined],
    ["Editing", isAuthor ? SHORTCUTS.Editing : undefined],
    ["In the 3D view", [...GESTURES, ...ofPlay, ...keys]],
    ["On the timeline", TIMELINE_KEYS],
  ];
  return (
    <Dialog title="Controls" className="help" onClose={() => tools.view.set({ showsHelp: false })}>
      {groups.map(
        ([title, group]) =>
          group && (
            <section key={title}>
              <h3>{title}</h3>
              <ul>
                {group.map(([input, effect]) => (
                  <li key={input}>
                    <kbd>{input}</kbd>
                    {effect}
                  </li>
                ))}
              </ul>
            </section>
          ),
      )}
    </Dialog>
  );
}
