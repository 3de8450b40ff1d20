import "./access.css";
import { type FormEvent, type ReactNode, useState } from "react";
import { tokenIn } from "../connection/keyring";
import { useStudio } from "../studio/context";

/** All that the page shows while the daemon wants a token. */
export function SignIn(): ReactNode {
  const { session, refusal } = useStudio();
  const [text, setText] = useState("");
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    session.admission.signIn(tokenIn(text.trim()) ?? text.trim());
  };
  return (
    <main className="sign-in">
      <form className="panel" onSubmit={submit}>
        <img src="icon.svg" alt="" width={44} height={44} />
        <h1>Sign in to Walkon</h1>
        <p>Paste an access token, or a link that someone has shared with you.</p>
        <input
          type="password"
          aria-label="Token"
          placeholder="wk_…"
          required
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        {refusal && <p role="alert">{refusal}</p>}
        <button type="submit" className="primary">
          Sign in
        </button>
        <small>
          If the daemon is yours, make a token with <code>walkon token --role author</code>
        </small>
      </form>
    </main>
  );
}
