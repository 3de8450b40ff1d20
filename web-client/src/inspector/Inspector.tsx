import "./inspector.css";
import { Fragment, type ReactNode, useCallback } from "react";
import { type Inspection, namesIn, type RunningEvent } from "walkon-client";
import type { Point } from "../common/geometry";
import type { World } from "../connection/world";
import { ActionButton } from "../controls/ActionButton";
import { Button } from "../controls/Button";
import { Links } from "../controls/Links";
import { MindPages } from "../mind/MindPages";
import { LevelBadge } from "../overlays/Legend";
import { PlayButton } from "../play/PlayButton";
import { ACTIONS } from "../studio/actions";
import { useLiveRole, useStudio } from "../studio/context";
import { usePolling } from "../studio/polling";
import { PAGES } from "../studio/view";
import { Mix } from "./Mix";
import { errandFor, sendTo } from "./orders";

export function Inspector({ world, name }: { world: World; name: string }): ReactNode {
  const { view, page } = useStudio();
  const report = usePolling(useCallback(() => world.inspect(name), [world, name]));
  const object = world.objectNamed(name);
  if (!object) {
    return null;
  }
  const hasMind = object.kind !== "crowd";
  const showsFacts = page === "Now" || !hasMind;
  return (
    <aside className="panel inspector" aria-label="Inspector">
      <header>
        <div>
          <h2>{world.titleOf(name)}</h2>
          <small>
            {object.title && name !== object.type ? `${name} · ${object.type}` : object.type}
            {report?.absent && " · off stage"}
          </small>
        </div>
        <Button icon="close" hint="Close" onClick={() => view.select(null)} />
      </header>
      {object.kind === "actor" && <Orders world={world} name={name} report={report} />}
      {hasMind && <Tabs />}
      <div className="page">
        {showsFacts && report?.crowd && <Mix crowd={report.crowd} />}
        {showsFacts && report && <Activity event={report.event} />}
        {showsFacts && report && <Ties report={report} />}
        {showsFacts && report && <State state={report.state} />}
        {!showsFacts && <MindPages world={world} name={name} />}
      </div>
    </aside>
  );
}

function Orders(props: { world: World; name: string; report: Inspection | null }): ReactNode {
  const { world, name, report } = props;
  const { session, view, camera, eyesOf, aim } = useStudio();
  const isPlayer = useLiveRole("player");
  const prompt = `Click the ground to send ${world.titleOf(name)} there.`;
  const errand = { prompt, use: (point: Point) => sendTo(session, name, point) };
  return (
    <div className="orders">
      {isPlayer && <PlayButton actor={name} />}
      <ActionButton action={ACTIONS.eyes} icon="eye" pressed={camera === "eyes" && eyesOf === name}>
        See through their eyes
      </ActionButton>
      <ActionButton action={ACTIONS.follow} icon="camera" pressed={camera === "follow"}>
        Follow
      </ActionButton>
      {isPlayer && errandFor(world, name) && (
        <Button
          icon="pin"
          pressed={aim?.prompt === prompt}
          onClick={() => view.set({ aim: aim ? null : errand })}
        >
          Send to…
        </Button>
      )}
      {isPlayer && report?.event?.level === "command" && (
        <Button
          icon="stop"
          hint="Cancel the command"
          onClick={() => session.sendNow("stop", { actor: name })}
        />
      )}
    </div>
  );
}

function Tabs(): ReactNode {
  const { view, page } = useStudio();
  return (
    <nav className="tabs" aria-label="Pages">
      {PAGES.map((name) => (
        <Button key={name} pressed={name === page} onClick={() => view.set({ page: name })}>
          {name}
        </Button>
      ))}
    </nav>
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
    ["Reaction", event.reaction],
    ["Episode", event.episode],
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
