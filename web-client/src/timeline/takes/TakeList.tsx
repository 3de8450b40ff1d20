import { type ReactNode, useEffect, useState } from "react";
import type { TakeSummary } from "walkon-client";
import { counted, timeAgo } from "../../common/words";
import { Button, Empty, MenuButton, type MenuItem } from "../../controls";
import { copyLink } from "../../reel/links";
import { useRole, useTools } from "../../studio/context";
import { useSlice } from "../../studio/hooks";
import { useReel, useTimecode } from "../../studio/playhead";

/** What needs a dialog, which outlasts the list. */
export type Errand = { to: "save" } | { to: "rename" | "delete" | "download"; take: TakeSummary };

/** The world's takes, newest first. */
export function useTakes(): readonly TakeSummary[] {
  const { session } = useTools();
  const joined = useSlice(session, ({ liveWorld }) => liveWorld?.subscription);
  const [takes, setTakes] = useState<readonly TakeSummary[]>([]);
  useEffect(() => {
    if (joined) {
      session.link.request("takes").then(
        (reply) => setTakes(reply.takes),
        () => undefined,
      );
    }
    return session.onPush((push) => push.push === "takes" && setTakes(push.takes));
  }, [session, joined]);
  return takes;
}

interface ListProps {
  takes: readonly TakeSummary[];
  onErrand(errand: Errand): void;
  onDone(): void;
}

export function TakeList({ takes, onErrand, onDone }: ListProps): ReactNode {
  const isAuthor = useRole("author");
  const { mode } = useReel();
  const begin = (errand: Errand): void => {
    onDone();
    onErrand(errand);
  };
  const advice = isAuthor
    ? "A take keeps a run as it happened, to review, share and export."
    : "When an author saves a run as a take, you can watch it here.";
  return (
    <>
      {takes.length === 0 && <Empty icon="slate" title="No takes yet" text={advice} />}
      <ul>
        {takes.map((take) => (
          <Entry key={take.take} take={take} onErrand={begin} onDone={onDone} />
        ))}
      </ul>
      {isAuthor && mode !== "take" && (
        <footer>
          <Button icon="plus" className="primary" onClick={() => begin({ to: "save" })}>
            Save a take…
          </Button>
        </footer>
      )}
    </>
  );
}

function Entry(props: { take: TakeSummary } & Omit<ListProps, "takes">): ReactNode {
  const { take, onErrand, onDone } = props;
  const { session, reel } = useTools();
  const isOpen = useReel().take?.take === take.take;
  const write = useTimecode();
  const facts = [
    write(take.last - take.first, 0),
    take.comment_count > 0 && counted(take.comment_count, "comment"),
    take.author,
    timeAgo((Date.now() - take.time) / 1000),
  ];
  const forAll: MenuItem[] = [
    { label: "Copy a link", icon: "share", run: () => copyLink(session, { take: take.take }) },
    { label: "Download", icon: "download", run: () => onErrand({ to: "download", take }) },
  ];
  const forAuthors: MenuItem[] = [
    { label: "Rename…", icon: "pencil", run: () => onErrand({ to: "rename", take }) },
    { label: "Delete…", icon: "trash", isGrave: true, run: () => onErrand({ to: "delete", take }) },
  ];
  const items = useRole("author") ? [...forAll, ...forAuthors] : forAll;
  return (
    <li>
      <button
        type="button"
        className="entry"
        aria-current={isOpen}
        onClick={() => {
          onDone();
          reel.openTake(take.take);
        }}
      >
        <strong>{take.name}</strong>
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </button>
      <MenuButton label={`Actions for ${take.name}`} items={items} />
    </li>
  );
}
