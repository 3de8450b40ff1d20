import type { ReactNode } from "react";
import { counted } from "../../common/words";
import { Button, MenuButton, Select, Spacer, Toolbar, useEntryActions } from "../../controls";
import { entriesOf } from "../../editing/format";
import { useTools } from "../../studio/context";
import { useSection } from "../../studio/hooks";
import { RehearseButton } from "./rehearsal/RehearseButton";
import { flawedIn, type Script } from "./script";
import { MAX_ACTORS_TO_RESET } from "./verdict";
import { useWriter } from "./writer";

interface ArcBarProps {
  isPlaying: boolean;
  script: Script;
  onFill(): void;
  onPlay(): void;
}

export function addArc(actions: ReturnType<typeof useEntryActions>): void {
  actions.add(["arcs"], "arc", "story", { steps: {} });
}

export function ArcBar({ script, isPlaying, onFill, onPlay }: ArcBarProps): ReactNode {
  const { bench, draft, session, view } = useTools();
  const writer = useWriter();
  const actions = useEntryActions();
  const arcs = entriesOf(useSection("arcs"));
  const watch = (): void => {
    onPlay();
    writer.select();
    writer.remark(undefined);
    view.watchStory();
  };
  const play = async (reset: boolean): Promise<void> => {
    await draft.settled();
    if (await session.ask("play_arc", { arc: writer.name, reset })) {
      watch();
      if (session.get().status?.paused) {
        session.send("resume");
      }
    }
  };
  const isQuickToReset = writer.casting.world.scene.actor_count <= MAX_ACTORS_TO_RESET;
  return (
    <Toolbar label="Arc">
      <Select
        label="Arc"
        hidesLabel
        options={arcs.map(([value, { title }]) => ({ value, label: title || value }))}
        value={writer.name}
        onChange={(name) => name && bench.select(["arcs", name])}
      />
      <Button icon="plus" hint="New arc" onClick={() => addArc(actions)} />
      <MenuButton
        label="Arc actions"
        items={[
          {
            label: "Title, goal and rules",
            icon: "flag",
            run: () => bench.select([...writer.path, "title"]),
          },
          {
            label: "Play without resetting",
            icon: "play",
            disabled: isPlaying,
            run: () => play(false),
          },
          ...actions.menuFor(writer.path).map((item) => ({ ...item, hint: undefined })),
        ]}
      />
      <Spacer />
      <Flaws script={script} />
      <Button
        icon="wand"
        hint="Let the planner propose the missing cast and steps"
        pressed={script.isProposal}
        onClick={() => {
          // With no form in the way, the diagram scrolls to the proposal.
          writer.select();
          onFill();
        }}
      >
        Fill in
      </Button>
      <RehearseButton arc={writer.name} steps={script.own} onPlay={watch} />
      <Button
        icon={isPlaying ? "stop" : "play"}
        className={isPlaying ? "outlined" : "primary"}
        hint={isPlaying || !isQuickToReset ? undefined : "Reset the world and play this arc"}
        onClick={() =>
          isPlaying ? session.sendNow("stop", { arc: writer.name }) : play(isQuickToReset)
        }
      >
        {isPlaying ? "Stop arc" : "Play arc"}
      </Button>
      {actions.dialog}
    </Toolbar>
  );
}

/** Counts them, and leads from one to the next. */
function Flaws({ script }: { script: Script }): ReactNode {
  const { bench } = useTools();
  const writer = useWriter();
  const flawed = flawedIn(script);
  const goToNext = (): void => {
    const step = flawed[(flawed.indexOf(writer.selectedSteps()[0]) + 1) % flawed.length];
    bench.select(step === null ? [...writer.path, "goal"] : writer.pathOf(step));
  };
  return (
    flawed.length > 0 && (
      <Button
        icon="warning"
        className="flaws"
        hint="Go to the next thing that would hold the story up"
        onClick={goToNext}
      >
        {counted(flawed.length, "gap")}
      </Button>
    )
  );
}
