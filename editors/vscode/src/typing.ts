// An editor's keys wait in their order, before they become text. The server says what each does on a board, and
// only that edit is made. Anywhere else a key does what it usually does, in the document that it was typed in.
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import { applyEdits, cursorAt } from "./documents";
import { type Press, TYPE, pressOf } from "./keyboard";
import { type Keys, PATIENCE_MS } from "./keys";
import { type Effect, plainEffect } from "./plain";
import type { Queue } from "./queue";
import { Strays } from "./strays";

const MESSAGE_MS = 5000;
/**
 * While a key waits this long, or behind another, the user may click elsewhere or open the palette.
 * We hear of that too late, or not at all.
 */
const FRESH_MS = 200;
/** What a double click selects: a run of one kind of character. */
const WORD = /^(?:\w+|[^\w\s]+| +)$/;

type MoveKind = vscode.TextEditorSelectionChangeKind | undefined;
const { Command, Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;
/** An edit moves the cursor without a kind. */
const MOVES_BY_API = [undefined, Command];
const MOVES_BY_COMMAND = [...MOVES_BY_API, Keyboard];

export class Typing {
  readonly strays: Strays;
  private waiting = 0;
  /** Where the next key in the queue was meant. The user may have clicked elsewhere since. */
  private selections: readonly vscode.Selection[] = [];
  /** The kinds of move that the work in hand can cause. Any other is the user's. */
  private ownMoves: MoveKind[] = [];
  private last?: { state: string; version: number };
  /** The cursor before the present selection. The first click of a double click leaves it there. */
  private caret?: vscode.Position;
  private readonly doubleClicks = new WeakMap<vscode.Selection, vscode.Position>();

  constructor(
    readonly editor: vscode.TextEditor,
    private readonly keys: Keys,
    private readonly queue: Queue,
  ) {
    this.strays = new Strays(editor);
    this.caret = this.cursor();
  }

  get isBusy(): boolean {
    return this.waiting > 0;
  }

  private get isVisible(): boolean {
    return vscode.window.visibleTextEditors.includes(this.editor);
  }

  /** The document's version, had no stray character come and gone. */
  private get version(): number {
    return this.editor.document.version - this.strays.versions;
  }

  /** The place that says which cell is meant. A selection has none, unless a double click made it. */
  cursor([only, ...others] = this.editor.selections): vscode.Position | undefined {
    if (!only || others.length > 0) return undefined;
    return only.isEmpty ? only.active : this.doubleClicks.get(only);
  }

  press(press: Press, selections = this.editor.selections): void {
    const freshUntil = this.isBusy ? 0 : Date.now() + FRESH_MS;
    // An edit pins a preview tab, but the next file could take its place before this key has made one.
    const mayEdit = !press.usual.startsWith("cursor");
    if (mayEdit && !this.editor.document.isDirty) void vscode.commands.executeCommand("workbench.action.keepEditor");
    void this.enqueue(() => this.play(press, freshUntil), selections);
  }

  /** Runs a command after the keys before it. Later keys wait for it, and go where it has left the cursor. */
  inTurn(command: () => Promise<void>): Promise<void> {
    return this.enqueue(async () => {
      await this.select(this.selections);
      await this.asOwn(Promise.race([command(), setTimeout(PATIENCE_MS, undefined, { ref: false })]));
      await this.asOwn(cursorEvents());
      if (this.isVisible) this.selections = this.editor.selections;
    });
  }

  moved(kind: MoveKind): void {
    const { selection, selections, document } = this.editor;
    const stray = this.strays.moved(kind === Keyboard);
    if (stray) {
      this.press(pressOf(stray.character), [cursorAt(document.positionAt(stray.offset))]);
      return;
    }
    if (kind === Mouse && this.caret && selection.contains(this.caret) && WORD.test(document.getText(selection))) {
      this.doubleClicks.set(selection, this.caret);
    }
    this.caret = selection.isEmpty ? selection.active : undefined;
    if (this.ownMoves.includes(kind)) return;
    if (this.isBusy) void this.enqueue(() => this.select(selections));
    else this.last = undefined;
  }

  /** `selections` count only if nothing is waiting. Otherwise the step goes on where the one before it ends. */
  private enqueue(step: () => Promise<void>, selections = this.editor.selections): Promise<void> {
    if (!this.isBusy) this.selections = selections;
    this.waiting++;
    return this.queue.add(() => step().finally(() => this.waiting--));
  }

  private async play(press: Press, freshUntil: number): Promise<void> {
    const { document } = this.editor;
    while (!document.isClosed) {
      await this.asOwn(this.strays.takeOut());
      const [documentVersion, ownVersion] = [document.version, this.version];
      const isDone = await this.attempt(press, freshUntil);
      // A read-only document refuses an edit, and would do so again.
      if (isDone || document.version === documentVersion) return;
      // Something else has changed the text, and the editor has carried its cursor through that.
      if (this.version !== ownVersion && this.isVisible) this.selections = this.editor.selections;
    }
  }

  private async attempt(press: Press, freshUntil: number): Promise<boolean> {
    const { document } = this.editor;
    const { version } = document;
    const state = this.last?.version === this.version ? this.last.state : undefined;
    const result = await this.keys.ask(document, this.cursor(this.selections), press.key, state);
    if (document.version !== version) return false;
    if (!result) return this.playAsText(press, freshUntil);

    if (!(await this.apply(result))) return false;
    if (result.message) vscode.window.setStatusBarMessage(result.message, MESSAGE_MS);
    this.last = { state: result.state, version: this.version };
    return true;
  }

  /** The editor's own command is best, as it keeps a list of suggestions open and groups a word for undo. */
  private async playAsText(press: Press, freshUntil: number): Promise<boolean> {
    const effect = plainEffect(this.editor.document, this.selections, press);
    const isActive = this.editor === vscode.window.activeTextEditor;
    const mayLackFocus = !isActive || Date.now() > freshUntil;
    const wouldBeStray = this.strays.isWatching && press.usual === TYPE;
    if (effect && (mayLackFocus || wouldBeStray)) return this.apply(effect);
    if (!isActive) {
      // Without this press, nothing says where the later ones were meant.
      this.selections = [];
      return true;
    }

    const { version, selections } = this;
    await this.select(selections);
    await this.asOwn(vscode.commands.executeCommand(press.usual, press.args), MOVES_BY_COMMAND);
    const hasMissed = this.version === version && areEqual(selections, this.editor.selections);
    if (effect && hasMissed) return this.apply(effect);
    this.selections = this.editor.selections;
    return true;
  }

  /** False if the edit is refused. */
  private async apply({ edit, cursor }: Effect): Promise<boolean> {
    if (edit) {
      const { version } = this;
      const isTaken = await this.asOwn(applyEdits(this.editor, [edit]));
      if (!isTaken || this.version === version) return false;
    }
    await this.select([cursorAt(cursor)]);
    return true;
  }

  private async select(selections: readonly vscode.Selection[]): Promise<void> {
    this.selections = selections;
    this.last = undefined;
    if (!this.isVisible || selections.length === 0 || areEqual(selections, this.editor.selections)) return;
    this.editor.selections = selections;
    this.editor.revealRange(this.editor.selection);
    await this.asOwn(cursorEvents());
  }

  private async asOwn<T>(work: Thenable<T>, moves: MoveKind[] = MOVES_BY_API): Promise<T> {
    this.ownMoves = moves;
    return Promise.resolve(work).finally(() => (this.ownMoves = []));
  }
}

/** Setting a selection gives nothing to wait for, but its event comes before the end of a later command. */
function cursorEvents(): Thenable<unknown> {
  return vscode.commands.executeCommand("noop");
}

function areEqual(some: readonly vscode.Selection[], others: readonly vscode.Selection[]): boolean {
  return some.length === others.length && some.every((selection, index) => others[index]?.isEqual(selection));
}
