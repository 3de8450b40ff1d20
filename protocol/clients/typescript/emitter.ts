/** `Events` gives what the listeners of each event are called with. */
export class Emitter<Events> {
  private readonly listeners = new Map<keyof Events, Set<(news: never) => void>>();

  /** Returns the way to stop listening. */
  on<Name extends keyof Events>(name: Name, listener: (news: Events[Name]) => void): () => void {
    const listeners = this.listeners.get(name) ?? new Set();
    this.listeners.set(name, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  protected emit<Name extends keyof Events>(name: Name, news: Events[Name]): void {
    for (const listener of [...(this.listeners.get(name) ?? [])]) {
      listener(news as never);
    }
  }
}
