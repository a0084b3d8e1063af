// Keys and commands take their turns here, in the order in which the user gave them.
import * as vscode from "vscode";

export class Queue {
  private last: Promise<unknown> = Promise.resolve();
  private waiting = 0;

  add(step: () => Promise<void>): Promise<void> {
    this.count(1);
    const done = this.last.then(step);
    // A step that fails must not hold up the rest.
    this.last = done.catch(console.error).then(this.count.bind(this, -1));
    return done;
  }

  /** Resolves once every step so far has had its effect. */
  async settled(): Promise<void> {
    while (this.waiting > 0) await this.last;
  }

  /** The clipboard's keys join the queue only while there is one: in a browser, their commands ask for permission. */
  private count(change: number): void {
    this.waiting += change;
    void vscode.commands.executeCommand("setContext", "sudoku.hasQueue", this.waiting > 0);
  }
}
