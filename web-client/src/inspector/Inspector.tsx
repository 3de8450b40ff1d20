import "./inspector.css";
import { Fragment, type ReactNode, useEffect, useState } from "react";
import { type Inspection, namesIn, type RunningEvent } from "../connection/protocol";
import type { World } from "../connection/world";
import { LevelBadge } from "../overlays/Legend";
import { ActionButton } from "../studio/ActionButton";
import { ACTIONS } from "../studio/actions";
import { Button } from "../studio/Button";
import { useStudio } from "../studio/context";
import { Mix } from "./Mix";
import { errandFor } from "./orders";

const REFRESH_MS = 300;
const MAX_LINKS = 8;

export function Inspector({ world, name }: { world: World; name: string }): ReactNode {
  const { view } = useStudio();
  const report = useInspection(world, name);
  const object = world.scene.objects[world.idOf(name) ?? -1];
  if (!object) {
    return null;
  }
  return (
    <aside className="panel inspector" aria-label="Inspector">
      <header>
        <div>
          <h2>{world.titleOf(name)}</h2>
          <small>
            {object.title && name !== object.type ? `${name} · ${object.type}` : object.type}
          </small>
        </div>
        <Button icon="close" hint="Close" onClick={() => view.select(null)} />
      </header>
      {object.kind === "actor" && <Orders world={world} name={name} report={report} />}
      {report?.crowd && <Mix crowd={report.crowd} />}
      {report && <Activity event={report.event} />}
      {report && <Ties report={report} />}
      {report && <State state={report.state} />}
    </aside>
  );
}

/** Asks again only once answered, so that a slow link is never flooded. */
function useInspection(world: World, name: string): Inspection | null {
  const [report, setReport] = useState<Inspection | null>(null);
  useEffect(() => {
    let isWanted = true;
    const refresh = async (): Promise<void> => {
      while (isWanted) {
        setReport(await world.inspect(name));
        await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
      }
    };
    void refresh();
    return () => {
      isWanted = false;
    };
  }, [world, name]);
  return report;
}

function Orders(props: { world: World; name: string; report: Inspection | null }): ReactNode {
  const { world, name, report } = props;
  const { session, view, camera, isAiming } = useStudio();
  return (
    <div className="orders">
      <ActionButton action={ACTIONS.follow} icon="camera" pressed={camera === "follow"}>
        Follow
      </ActionButton>
      {errandFor(world, name) && (
        <Button icon="pin" pressed={isAiming} onClick={() => view.toggle("isAiming")}>
          Send to…
        </Button>
      )}
      {report?.event?.level === "command" && (
        <Button
          icon="stop"
          hint="Cancel the command"
          onClick={() => session.sendNow("stop", { actor: name })}
        />
      )}
    </div>
  );
}

function Facts({ title, rows }: { title: string; rows: [string, ReactNode][] }): ReactNode {
  const known = rows.filter(([, value]) => value);
  if (known.length === 0) {
    return null;
  }
  return (
    <section>
      <h3>{title}</h3>
      <dl>
        {known.map(([term, value]) => (
          <Fragment key={term}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
      </dl>
    </section>
  );
}

function Activity({ event }: { event: RunningEvent | null }): ReactNode {
  if (!event) {
    return <Facts title="Now" rows={[["Event", "none"]]} />;
  }
  const rows: [string, ReactNode][] = [
    ["Event", event.cleaning_up ? `${event.event} (cleaning up)` : event.event],
    ["Level", <LevelBadge key="level" level={event.level} />],
    ["Story", event.protected ? `${event.arc} (protected)` : event.arc],
    ["Doing", event.doing],
  ];
  const cast = Object.entries(event.cast).map(([role, part]) => linkRow(role, namesIn(part)));
  return (
    <>
      <Facts title="Now" rows={rows} />
      <Facts title="Cast" rows={cast} />
    </>
  );
}

function Ties({ report }: { report: Inspection }): ReactNode {
  const relations = Object.entries(report.relations).map(([name, ends]) => linkRow(name, ends));
  return <Facts title="Ties" rows={[linkRow("Crowds", report.crowds), ...relations]} />;
}

function State({ state }: { state: Inspection["state"] }): ReactNode {
  const rows = Object.entries(state).map(([key, value]): [string, ReactNode] => [
    key,
    <span key={key} data-value={value}>
      {typeof value === "number" ? Number(value.toFixed(2)) : String(value)}
    </span>,
  ]);
  return <Facts title="State" rows={rows} />;
}

function linkRow(term: string, names: readonly string[]): [string, ReactNode] {
  return [term, names.length > 0 && <Links key={term} names={names} />];
}

function Links({ names }: { names: readonly string[] }): ReactNode {
  const { world, view } = useStudio();
  return (
    <>
      {names.slice(0, MAX_LINKS).map((name) => (
        <Button key={name} className="link" onClick={() => view.select(name)}>
          {world?.titleOf(name)}
        </Button>
      ))}
      {names.length > MAX_LINKS && `and ${names.length - MAX_LINKS} more`}
    </>
  );
}
