import { type MouseEvent, type ReactNode, useMemo, useState } from "react";
import { Popover } from "../controls";
import { type Block, blocksOf, rowsOf, type Span } from "../reel/spans";
import { useTools } from "../studio/context";
import { useTimecode } from "../studio/playhead";
import { useZoom } from "./zoom";

const MAX_NAMED = 6;
const MIN_TITLE_PIXELS = 30;

/** A kind of span, in as many rows as keep them apart. With none it draws nothing. */
export function Lane({ label, spans }: { label: string; spans: readonly Span[] }): ReactNode {
  const { scale } = useZoom();
  const rows = useMemo(() => rowsOf(spans), [spans]);
  if (rows.length === 0) {
    return null;
  }
  return (
    <div className="lane" data-lane={label}>
      <div className="lane-name" data-title={label} />
      <div className="lane-rows">
        {rows.map((row) => (
          <div key={row[0].key} className="lane-row">
            {blocksOf(row, scale).map((block) => (
              <Bar key={block.spans[0].key} block={block} />
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}

/** For the pointer alone: the keyboard goes from mark to mark on the playhead. */
function Bar({ block: { spans, left, right } }: { block: Block }): ReactNode {
  const { reel } = useTools();
  const zoom = useZoom();
  const [anchor, setAnchor] = useState<DOMRect | null>(null);
  const [span] = spans;
  const width = right - left;
  const title = spans.length > 1 ? `${spans.length} marks` : span.title;
  // With no room left below, the caption stands above, clear of the other lanes.
  const hover = ({ clientX, currentTarget }: MouseEvent): void => {
    const top = currentTarget.closest(".tracks")?.getBoundingClientRect().top ?? 0;
    setAnchor(new DOMRect(clientX, top, 0, innerHeight - top));
  };
  return (
    <>
      <div
        className="span"
        aria-hidden="true"
        style={{ left, width }}
        data-title={title}
        data-tone={span.tone}
        data-shape={span.to === span.from ? "moment" : width < MIN_TITLE_PIXELS ? "sliver" : "bar"}
        data-chosen={span.isChosen}
        onMouseEnter={hover}
        onMouseLeave={() => setAnchor(null)}
        onDoubleClick={() =>
          zoom.show({ from: span.from, to: spans.at(-1)?.to ?? reel.playhead.get().last })
        }
        onClick={() => {
          reel.seek(span.from);
          span.onChoose?.();
        }}
      />
      {anchor && (
        <Popover
          role="tooltip"
          className="span-tip"
          anchor={anchor}
          onClose={() => setAnchor(null)}
        >
          {spans.slice(0, MAX_NAMED).map((each) => (
            <Caption key={each.key} span={each} />
          ))}
          {spans.length > MAX_NAMED && (
            <small>and {spans.length - MAX_NAMED} more: double-click</small>
          )}
        </Popover>
      )}
    </>
  );
}

function Caption({ span: { title, detail, from, to } }: { span: Span }): ReactNode {
  const write = useTimecode();
  const times = write(from) + (to === from ? "" : to === null ? " onwards" : ` to ${write(to)}`);
  return (
    <p>
      <strong>{title}</strong>
      <small>{detail ? `${times} · ${detail}` : times}</small>
    </p>
  );
}
