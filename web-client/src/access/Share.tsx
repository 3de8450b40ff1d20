import "./access.css";
import { type FormEvent, type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { type Grant, type Role, titleOf } from "walkon-client";
import { copyText } from "../common/clipboard";
import { ROLES } from "../connection/roles";
import type { World } from "../connection/world";
import { Button } from "../controls/Button";
import { addressAt } from "../reel/links";
import { useStudio } from "../studio/context";
import { useReel } from "../studio/playhead";

type Shared = Grant & { link: string };

const RIGHTS: Record<Role, string> = {
  viewer: "Can watch and inspect, and change nothing.",
  player: "Can also play as an actor, and touch and carry things.",
  author: "Can also play stories, pause, edit, and share this world.",
};

export function Share({ world, you }: { world: World; you: Grant }): ReactNode {
  const { view } = useStudio();
  return (
    <section className="panel dialog share" aria-label="Share">
      <header>
        <h2>Share {titleOf(world.scene)}</h2>
        <Button icon="close" hint="Close" onClick={() => view.toggle("showsShare")} />
      </header>
      {you.token_id === 0 ? (
        <p>
          This daemon asks for no token, so anyone who can open this page is an author. For links
          with roles, start it with <code>--auth</code>, or for other machines with{" "}
          <code>--host 0.0.0.0</code>.
        </p>
      ) : (
        <Links world={world.scene.name} you={you} />
      )}
    </section>
  );
}

function Links({ world, you }: { world: string; you: Grant }): ReactNode {
  const { session } = useStudio();
  const { take } = useReel();
  const cue = take?.name ? { take: take.take } : null;
  const [role, setRole] = useState<Role>("viewer");
  const [name, setName] = useState("");
  const [shared, setShared] = useState<Shared | null>(null);
  const [grants, setGrants] = useState<Grant[]>([]);
  const list = useCallback(async () => {
    const reply = await session.ask("tokens", {});
    setGrants(reply?.tokens.filter((grant) => (grant.world ?? world) === world).reverse() ?? []);
  }, [session, world]);
  useEffect(() => void list(), [list]);

  const share = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    setShared(await session.ask("share", { role, world, name: name.trim() || undefined }));
    setName("");
    await list();
  };
  const revoke = async ({ token_id }: Grant): Promise<void> => {
    await session.ask("revoke", { token_id });
    await list();
  };
  return (
    <>
      <form onSubmit={share}>
        <select
          aria-label="Role"
          value={role}
          onChange={(event) => setRole(event.target.value as Role)}
        >
          {ROLES.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
        <input
          aria-label="Name"
          placeholder="Who is it for?"
          maxLength={64}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <button type="submit" className="primary">
          Make a link
        </button>
      </form>
      <small>
        {RIGHTS[role]} {cue && `The link opens the take “${take?.name}”.`}
      </small>
      {shared && grants.some((grant) => grant.token_id === shared.token_id) && (
        <NewLink key={shared.token_id} address={addressAt(shared.link, cue)} />
      )}
      <h3>Who has access</h3>
      <ul>
        {grants.map((grant) => (
          <Holder
            key={grant.token_id}
            grant={grant}
            revoke={grant.token_id === you.token_id ? undefined : () => revoke(grant)}
          />
        ))}
      </ul>
    </>
  );
}

function NewLink({ address }: { address: string }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    field.current?.select();
    setCopied((await copyText(address)) || document.execCommand("copy"));
  };
  return (
    <div className="new-link">
      <input ref={field} aria-label="Link" readOnly value={address} />
      <Button onClick={copy}>{isCopied ? "Copied" : "Copy"}</Button>
      <small>Anyone who has this link can come in. It will not be shown again.</small>
    </div>
  );
}

/** Revoking cannot be undone, so it takes a second press. */
function Holder({ grant, revoke }: { grant: Grant; revoke?: () => void }): ReactNode {
  const [isAsked, setAsked] = useState(false);
  return (
    <li>
      <span>{grant.name ?? `Token ${grant.token_id}`}</span>
      <small>{grant.world === null ? `${grant.role} of every world` : grant.role}</small>
      {revoke ? (
        <Button
          hint="End this token, and all that were shared with it"
          className={isAsked ? "grave" : undefined}
          onClick={isAsked ? revoke : () => setAsked(true)}
        >
          {isAsked ? "Really revoke" : "Revoke"}
        </Button>
      ) : (
        <small className="own">You</small>
      )}
    </li>
  );
}
