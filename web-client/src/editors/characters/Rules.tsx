import type { ReactNode } from "react";
import { Checkbox, ClockField, Scroll, Section, TimeField, useEntryActions } from "../../controls";
import { Reason } from "../../controls/Reason";
import { type Call, type Condition, entriesOf, type Time } from "../../editing/format";
import type { Path } from "../../editing/json";
import { useTools } from "../../studio/context";
import { useSection } from "../../studio/hooks";
import { BlockEditor } from "../blocks/BlockEditor";
import { PhraseList } from "../phrases";
import { useEntry } from "../sheets/entry";
import { Heading } from "../sheets/Heading";
import { usePages } from "../sheets/pages";
import { byGroup, Shelf } from "../sheets/Shelf";
import { CallForm } from "./CallForm";
import { isAboutOther, type Rule, starterIn, useRuleWords } from "./calls";
import { PassageForm } from "./PassageForm";
import { findBegun, passagePieces, readEpisode, shortest } from "./passages";
import { Cause, causeOf, Owner, Priority } from "./RuleFields";
import { useWatched, Watch } from "./Watch";

const PAGES = { Tree: ["tree", "for", "title"], When: [] };

const KINDS = {
  reactions: {
    label: "Reactions",
    noun: "reaction",
    stem: "startle",
    icon: "bolt",
    title: "How do they react?",
    text: "A reaction is one event that somebody starts of their own accord: on seeing a deed, on being touched, or when a condition holds.",
  },
  episodes: {
    label: "Episodes",
    noun: "episode",
    stem: "errand",
    icon: "tree",
    title: "What do they get up to?",
    text: "An episode is a tree of events that somebody pursues, such as a daily round. They keep their place in it when they are interrupted.",
  },
} as const;

export function Rules({ section }: { section: keyof typeof KINDS }): ReactNode {
  const { session } = useTools();
  const { label, noun, stem, ...welcome } = KINDS[section];
  const actions = useEntryActions();
  const starter = starterIn(useRuleWords({}));
  const items = entriesOf<Rule>(useSection(section)).map(([name, rule]) => ({
    path: [section, name],
    group: rule.for ?? "actor",
    hint: [rule.title, `For ${rule.for ?? "actor"}.`, causeOf(rule)]
      .filter(Boolean)
      .join("\n")
      .replaceAll("`", ""),
  }));
  const add = (): void => {
    // Without a cause, everybody would do it all the time.
    const blank =
      section === "episodes" ? { tree: [shortest(starter ?? {})] } : { feels: "touch", ...starter };
    starter
      ? actions.add([section], noun, stem, blank)
      : session.complain("Make an event for an actor first, in the Events tab.");
  };
  return (
    <>
      <Shelf
        label={label}
        items={byGroup(items)}
        making={{ noun, run: add }}
        menuFor={actions.menuFor}
        sheetFor={(path) =>
          section === "episodes" ? <EpisodeSheet path={path} /> : <ReactionSheet path={path} />
        }
        welcome={welcome}
      />
      {actions.dialog}
    </>
  );
}

function ReactionSheet({ path }: { path: Path }): ReactNode {
  const entry = useEntry<Rule>(path);
  const rule = entry.value;
  const words = useRuleWords(rule);
  return (
    <>
      <Heading entry={entry} noun="Reaction" />
      <Scroll>
        <Section title="When">
          <Owner {...{ entry, words }} />
          <Cause {...{ entry, words }} />
        </Section>
        <Section title="Then">
          <CallForm
            {...{ label: "Event", words, path, call: rule as Call, meetsOther: isAboutOther(rule) }}
            onChange={(call) => entry.field().onChange({ ...rule, ...call })}
          />
        </Section>
        <Priority {...{ entry, words }} />
      </Scroll>
      <Watch mind={useWatched()} kind="reaction" rule={entry.name} />
    </>
  );
}

function EpisodeSheet({ path }: { path: Path }): ReactNode {
  const entry = useEntry<Rule>(path);
  const { field, value: rule, name } = entry;
  const words = useRuleWords(rule);
  const mind = useWatched();
  const [page, pages] = usePages(path, PAGES);
  const root = readEpisode(rule);
  const pursued = mind?.episodes.find((episode) => episode.name === name);
  const pieces = passagePieces(words, isAboutOther(rule));
  return (
    <>
      <Heading entry={entry} noun="Episode">
        {pages}
      </Heading>
      {page === "Tree" ? (
        <BlockEditor
          {...{ label: "Episode tree", entry, roots: [root], main: root, needsChildren: true }}
          running={pursued && findBegun(root, pursued.tree)}
          piecesAt={() => pieces}
          formFor={(block) => <PassageForm {...{ entry, words, block }} />}
        >
          <div className="section rows">
            <Owner {...{ entry, words }} />
            <small>
              <Reason text={causeOf(rule)} />
            </small>
          </div>
        </BlockEditor>
      ) : (
        <Scroll>
          <Section title="It begins">
            <Cause {...{ entry, words }} />
          </Section>
          <Section title="It lasts">
            <div className="fields">
              <ClockField {...field<string>("from")} label="From" placeholder="00:00" />
              <ClockField {...field<string>("until")} label="Until" placeholder="24:00" />
              <TimeField {...field<Time>("patience")} label="Waits at most" placeholder="60s" />
            </div>
            <PhraseList {...field<Condition>("while")} label="Only while" scope={words} />
            <Checkbox
              {...field<boolean>("resume")}
              label="Goes on after an interruption"
              byDefault
            />
          </Section>
          <Priority {...{ entry, words }} />
        </Scroll>
      )}
      <Watch mind={mind} kind="episode" rule={name} />
    </>
  );
}
