// A client that edits as the protocol advises: it keeps a copy, catches up, and resends.
import assert from "node:assert/strict";
import { applyRevision } from "../editing.mjs";
import { Client } from "../support.mjs";

const MOST_UNANSWERED = 4;

export class Author {
  /** The revision that each key was acknowledged with. */
  revs = new Map();
  document;
  rev;
  connectionCount = 0;
  #early = new Map();

  /** Each of `edits` has a `key` and a `patch`. With `hangsUp`, the socket dies just after it. */
  constructor(join, edits) {
    this.join = join;
    this.edits = edits;
  }

  /** Sends all that has had no reply. Resolves with false if the connection is lost first. */
  async work(daemon, onAcknowledged) {
    const client = await Client.connect(daemon).catch(() => undefined);
    if (!client) {
      return false;
    }
    this.connectionCount++;
    this.#early.clear();
    client.socket.on("error", () => {});
    client.socket.on("message", () => {
      for (const push of client.received.splice(0).filter((each) => each.push === "edit")) {
        this.#hear(push);
      }
    });
    try {
      await this.#catchUp(client);
      await this.#send(client, onAcknowledged);
      return true;
    } catch (error) {
      if (error instanceof assert.AssertionError || !client.closeCode) {
        throw error;
      }
      return false;
    }
  }

  async #catchUp(client) {
    // Pushes that come in one packet with the reply are heard before it.
    const heardRev = this.rev ?? 0;
    const joined = await client.must("join", this.join);
    assert.ok(joined.rev >= heardRev, "a revision that was pushed has been lost");
    const { rev, document, edits } = await client.must("document", { since: this.rev });
    if (document) {
      Object.assign(this, { document, rev });
    }
    this.#hear(...(edits ?? []));
  }

  #hear(...revisions) {
    for (const revision of revisions) {
      this.#early.set(revision.rev, revision);
    }
    while (this.#early.has(this.rev + 1)) {
      this.document = applyRevision(this.document, this.#early.get(++this.rev));
    }
  }

  async #send(client, onAcknowledged) {
    const unsent = this.edits.filter(({ key }) => !this.revs.has(key));
    const sendInTurn = async () => {
      for (let edit = unsent.shift(); edit; edit = unsent.shift()) {
        const asked = client.ask("edit", { key: edit.key, patch: edit.patch });
        if (edit.hangsUp) {
          edit.hangsUp = false;
          client.socket.terminate();
        }
        const reply = await asked;
        assert.ok(reply.ok, `${edit.key}: ${reply.error?.message}`);
        this.revs.set(edit.key, reply.rev);
        onAcknowledged();
      }
    };
    await Promise.all(Array.from({ length: MOST_UNANSWERED }, sendInTurn));
  }
}
