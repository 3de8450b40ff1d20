import "./access.css";
import type { ReactNode } from "react";
import { Button } from "../controls/Button";
import { useStudio } from "../studio/context";

/** This page's role, and the ways to share and to leave. */
export function Account(): ReactNode {
  const { session, view, world, you, showsShare } = useStudio();
  if (!you) {
    return null;
  }
  const hasToken = you.token_id !== 0;
  return (
    <div className="account">
      {hasToken && <span>{you.role}</span>}
      {world && you.role === "author" && (
        <Button
          icon="share"
          hint="Share"
          pressed={showsShare}
          onClick={() => view.toggle("showsShare")}
        />
      )}
      {hasToken && (
        <Button
          icon="leave"
          hint={`Sign out ${you.name}`}
          onClick={() => session.admission.signOut()}
        />
      )}
    </div>
  );
}
