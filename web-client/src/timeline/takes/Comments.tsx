import { type FormEvent, type ReactNode, useMemo, useRef, useState } from "react";
import type { TakeComment } from "walkon-client";
import { timeAgo } from "../../common/words";
import { Button, Empty } from "../../controls";
import type { Span } from "../../reel/spans";
import { useRole, useTools } from "../../studio/context";
import { useSlice } from "../../studio/hooks";
import { usePlayhead, useTickSeconds, useTimecode } from "../../studio/playhead";
import { Drawer } from "../Drawer";
import { Lane } from "../Lane";

const NONE: readonly TakeComment[] = [];
const REMARK_SECONDS = 3;

function useComments(): readonly TakeComment[] {
  return useSlice(useTools().reel, ({ take }) => take?.comments ?? NONE);
}

export function CommentLane(): ReactNode {
  const comments = useComments();
  const spans = useMemo(
    () =>
      comments.map(({ comment, tick, text, author }): Span => {
        const times = { from: tick, to: tick };
        return { key: String(comment), ...times, title: text, detail: author, tone: "accent" };
      }),
    [comments],
  );
  return <Lane label="Comments" spans={spans} />;
}

/** Over the picture: the comment that the playhead has just passed. */
export function Remark(): ReactNode {
  const comments = useComments();
  const lastingTicks = REMARK_SECONDS / useTickSeconds();
  const comment = useSlice(useTools().reel.playhead, (playhead) =>
    comments.findLast(({ tick }) => tick <= playhead.tick && playhead.tick < tick + lastingTicks),
  );
  return (
    comment && (
      <p className="panel remark">
        <small>{comment.author}</small> {comment.text}
      </p>
    )
  );
}

export function Comments(): ReactNode {
  const comments = useComments();
  const isAuthor = useRole("author");
  // Here, so that closing the list by mistake loses no typing.
  const [text, setText] = useState("");
  return (
    <Drawer label="Comments" icon="comment" count={comments.length}>
      {() => (
        <>
          {comments.length === 0 && !isAuthor && <Empty icon="comment" title="No comments yet" />}
          <ul>
            {comments.map((comment) => (
              <Entry key={comment.comment} comment={comment} mayEdit={isAuthor} />
            ))}
          </ul>
          {isAuthor && <Composer text={text} onText={setText} />}
        </>
      )}
    </Drawer>
  );
}

function Entry({ comment, mayEdit }: { comment: TakeComment; mayEdit: boolean }): ReactNode {
  const { reel } = useTools();
  const write = useTimecode();
  const { tick, author, text, time } = comment;
  return (
    <li>
      <button type="button" className="entry" onClick={() => reel.seek(tick)}>
        <small>
          <b>{write(tick)}</b> · {author} · {timeAgo((Date.now() - time) / 1000)}
        </small>
        <span className="said">{text}</span>
      </button>
      {mayEdit && (
        <Button
          icon="trash"
          hint={`Delete the comment at ${write(tick)}`}
          onClick={() => reel.viewing?.annotate("delete_comment", { comment: comment.comment })}
        />
      )}
    </li>
  );
}

/** The take stops while it is typed in, so that the comment stays at its moment. */
function Composer({ text, onText }: { text: string; onText(text: string): void }): ReactNode {
  const { reel } = useTools();
  const { tick } = usePlayhead();
  const [isSending, setSending] = useState(false);
  const field = useRef<HTMLTextAreaElement>(null);
  const label = `Comment at ${useTimecode()(tick)}`;
  const isReady = text.trim() !== "" && !isSending;
  const submit = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    if (isReady) {
      // The button is about to be disabled, and would leave the focus to the page.
      field.current?.focus();
      setSending(true);
      const isSaved = await reel.viewing?.annotate("comment", { tick, text: text.trim() });
      setSending(false);
      onText(isSaved ? "" : text);
    }
  };
  return (
    <footer>
      <form onSubmit={submit}>
        <textarea
          ref={field}
          aria-label="Comment"
          placeholder="What do you see at this moment?"
          rows={2}
          value={text}
          readOnly={isSending}
          onFocus={() => reel.pause()}
          onChange={(event) => onText(event.target.value)}
          onKeyDown={(event) =>
            event.key === "Enter" &&
            !event.shiftKey &&
            !event.nativeEvent.isComposing &&
            submit(event)
          }
        />
        <button type="submit" className="primary" disabled={!isReady}>
          {label}
        </button>
      </form>
    </footer>
  );
}
