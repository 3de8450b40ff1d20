import type { ReactNode } from "react";
import type { TakeNotes } from "walkon-client";
import { Button, Icon } from "../../controls";
import { copyLink } from "../../reel/links";
import { useRole, useTools } from "../../studio/context";
import { Comments } from "./Comments";
import { Hidden } from "./Hidden";

export function TakeBanner({ notes: { take, name, hidden } }: { notes: TakeNotes }): ReactNode {
  const { session, reel } = useTools();
  return (
    <>
      <h2>
        <Icon name="slate" />
        <span>{name ?? "Unsaved take"}</span>
      </h2>
      <Comments />
      {useRole("author") && <Hidden names={hidden} />}
      <Button
        icon="share"
        hint="Copy a link to this moment"
        onClick={() => copyLink(session, { take, tick: reel.tick })}
      />
    </>
  );
}
