import type { ReactNode } from "react";
import { Icon } from "../../controls";
import type { StepEntry } from "../../editing/format";
import { pointerOf } from "../../editing/json";
import { withArticle } from "../../editing/wording";
import { useTools } from "../../studio/context";
import { useSlice } from "../../studio/hooks";
import { everyoneIn, partOf } from "./casting";
import { ICONS } from "./items";
import { type Script, tintOf } from "./script";
import { useWriter } from "./writer";

interface PartsProps {
  script: Script;
  name: string;
  step: StepEntry;
}

/** A chip for each participant of a step, and for each role that is still open. */
export function Parts({ script, name, step }: PartsProps): ReactNode {
  const { bench } = useTools();
  const writer = useWriter();
  const written = script.own.get(name);
  const roles = script.casting
    .rolesOf(step)
    .filter((role) => !role.implicit || partOf(written ?? {}, role.name).length > 0);
  const within = `${pointerOf(writer.pathOf(name, "cast"))}/`;
  const spotlit = useSlice(writer, ({ spotlit }) =>
    everyoneIn(step).find((each) => each === spotlit),
  );
  const selected = useSlice(bench, ({ selection }) =>
    selection.find((at) => at.startsWith(within)),
  );
  return (
    <div className="parts">
      {roles.flatMap((role) => {
        const part = partOf(step, role.name);
        if (part.length === 0) {
          return role.group?.[0] === 0 ? (
            []
          ) : (
            <span
              key={role.name}
              className="chip open"
              data-role={role.name}
              title={`Open: ${withArticle(role.type)} is cast when the step starts, unless you drop one here`}
            >
              {role.name}?
            </span>
          );
        }
        return part.map((object) => {
          const path = writer.pathOf(name, "cast", role.name, object);
          const title = script.casting.world.titleOf(object);
          return (
            <button
              key={`${role.name} ${object}`}
              type="button"
              tabIndex={-1}
              className="chip"
              title={`${role.name}: ${title}${role.passive ? " (passive)" : ""}`}
              data-role={role.name}
              data-object={object}
              data-tint={tintOf(script, object)}
              data-passive={role.passive}
              data-offered={written && !partOf(written, role.name).includes(object)}
              data-spotlit={object === spotlit}
              data-selected={selected === pointerOf(path)}
              onPointerEnter={() => writer.set({ spotlit: object })}
              onPointerLeave={() => writer.set({ spotlit: null })}
              onClick={(event) => {
                // The first click is the step's, so that Delete never takes less than was meant.
                if (written && writer.selectedSteps().join() === name) {
                  event.stopPropagation();
                  bench.select(path);
                }
              }}
            >
              <Participant script={script} object={object} isPassive={role.passive} />
            </button>
          );
        });
      })}
    </div>
  );
}

export function Participant(props: {
  script: Script;
  object: string;
  isPassive?: boolean;
}): ReactNode {
  const { world } = props.script.casting;
  const kind = world.objectNamed(props.object)?.kind;
  return (
    <>
      {kind && <Icon name={props.isPassive ? "eye" : ICONS[kind]} />}
      <span>{world.titleOf(props.object)}</span>
    </>
  );
}
