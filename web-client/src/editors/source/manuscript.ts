import { completionStatus } from "@codemirror/autocomplete";
import { Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { keep, recall } from "../../common/shelf";
import { Store } from "../../common/store";
import type { Session } from "../../connection/session";
import type { Draft } from "../../editing/draft";
import type { Refusal } from "../../editing/wording";
import { merge } from "./merge";
import { extensionsFor } from "./setup";

const SAVE_AFTER_MS = 900;

/** The text that the typing began from. */
interface Base {
  rev: number;
  text: string;
}

export interface ManuscriptState {
  isLoaded: boolean;
  /** Whether there is typing that the world does not have. */
  isDirty: boolean;
  /** Why the text was last turned down. */
  refusal: Refusal | null;
}

/**
 * The world's text, kept in step both ways: a pause in typing uploads it, and each revision is
 * merged in around the typing. It lives on while other editors are open.
 */
export class Manuscript extends Store<ManuscriptState> {
  readonly view: EditorView;
  /** Told of each move of the caret that is the author's own. */
  onCaret: (() => void) | null = null;
  private base: Base = { rev: -1, text: "" };
  /** The last revision that has been merged in, or found to clash with the typing. */
  private seen = -1;
  private lineEnd = "\n";
  private refusedText: string | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private work: Promise<void> = Promise.resolve();
  private readonly shelfName: string;

  constructor(
    private readonly session: Session,
    private readonly draft: Draft,
    readonly world: string,
  ) {
    super({ isLoaded: false, isDirty: false, refusal: null });
    this.shelfName = `typing in ${world}`;
    const kept = recall<{ base: Base; text: string } | null>(
      "sessionStorage",
      this.shelfName,
      null,
    );
    this.base = kept?.base ?? this.base;
    this.view = new EditorView({
      doc: kept?.text,
      extensions: [
        extensionsFor(draft, () => this.save()),
        EditorView.updateListener.of(({ transactions, docChanged, selectionSet }) => {
          const isOwn = transactions.some((each) => !each.annotation(Transaction.remote));
          if (docChanged && isOwn) {
            this.noteTyping();
          }
          if (selectionSet && isOwn) {
            this.onCaret?.();
          }
        }),
      ],
    });
    let wasLive = false;
    const follow = (): void => {
      const isLive = this.isLive;
      if (isLive && !wasLive) {
        this.seen = -1;
        this.save();
      } else if (isLive && this.seen < draft.get().rev && this.view.dom.isConnected) {
        this.queue(() => this.refresh());
      }
      wasLive = isLive;
    };
    session.subscribe(follow);
    draft.subscribe(follow);
    follow();
  }

  /** As the file has it. */
  get text(): string {
    return this.typed.replaceAll("\n", this.lineEnd);
  }

  /** Takes in the world's changes, and uploads any typing. */
  save(): void {
    clearTimeout(this.timer);
    this.queue(async () => {
      await this.refresh();
      await this.upload();
    });
  }

  /** Lets the typing win over whatever it clashes with. */
  insist(): void {
    this.queue(async () => {
      await this.takeIn(this.base.text, true);
      await this.upload();
    });
  }

  /** It can be had back with the editor's own undo. */
  discard(): void {
    this.view.dispatch({ changes: merge(this.typed, this.typed, this.base.text).splices });
    this.seen = -1;
    this.save();
  }

  private get typed(): string {
    return this.view.state.doc.toString();
  }

  private get isLive(): boolean {
    const { phase, world } = this.session.get();
    return phase === "live" && world?.scene.name === this.world;
  }

  /** One thing at a time. Whatever a lost connection cuts short is done again when it is back. */
  private queue(task: () => Promise<void>): void {
    this.work = this.work.then(() => (this.isLive ? task() : undefined)).catch(() => undefined);
  }

  private noteTyping(): void {
    this.account();
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => (completionStatus(this.view.state) === "active" ? this.noteTyping() : this.save()),
      SAVE_AFTER_MS,
    );
  }

  private account(): void {
    const { base, typed } = this;
    const isDirty = typed !== base.text;
    keep("sessionStorage", this.shelfName, isDirty ? { base, text: typed } : null);
    this.set({ isLoaded: base.rev >= 0, isDirty, refusal: isDirty ? this.get().refusal : null });
  }

  private async refresh(): Promise<void> {
    if (this.seen < this.draft.get().rev) {
      await this.takeIn(this.base.text, false);
    }
  }

  /** After a clash the base stays behind, and the daemon, which knows values from letters, merges. */
  private async takeIn(since: string, isForced: boolean): Promise<void> {
    const { rev, text: file } = await this.session.link.request("download");
    const text = file.replace(/\r\n?/g, "\n");
    const { splices, isClean } = merge(since, this.typed, text);
    this.seen = rev;
    this.lineEnd = /\r\n?/.exec(file)?.[0] ?? "\n";
    if (isClean || isForced) {
      const annotations = [Transaction.addToHistory.of(false), Transaction.remote.of(true)];
      this.base = { rev, text };
      this.refusedText = null;
      this.view.dispatch({ changes: splices, annotations });
    }
    this.account();
  }

  private async upload(): Promise<void> {
    const { typed, text, base } = this;
    if (typed === base.text || typed === this.refusedText) {
      return;
    }
    const refusal = await this.draft.revise("upload", { text, base: base.rev });
    if (refusal) {
      refusal.isShown = true;
      this.refusedText = typed;
    }
    // Faults have lines, which later typing has moved.
    this.set({ refusal: typed === this.typed ? refusal : null });
    if (!refusal) {
      await this.takeIn(typed, false);
    }
  }
}
