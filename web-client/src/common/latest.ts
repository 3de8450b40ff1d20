/** Sends one value at a time. Of those that come meanwhile only the last is sent, so a slow link never lags. */
export class Latest<Value> {
  private waiting: { value: Value } | null = null;
  private isSending = false;

  /** `send` must not reject. */
  constructor(private readonly send: (value: Value) => Promise<unknown>) {}

  offer(value: Value): void {
    this.waiting = { value };
    if (!this.isSending) {
      void this.drain();
    }
  }

  cancel(): void {
    this.waiting = null;
  }

  private async drain(): Promise<void> {
    this.isSending = true;
    while (this.waiting) {
      const { value } = this.waiting;
      this.waiting = null;
      await this.send(value);
    }
    this.isSending = false;
  }
}
