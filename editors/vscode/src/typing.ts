// Keys wait here in their order, before they become text. The server says what each does on a board, and
// only that edit is made. Anywhere else the editor's own command runs.
import { setImmediate, setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import type { Pencil } from "./pencil";
import { type ClientSource, type KeysParams, type KeysResult, hasKeys, keysRequest } from "./protocol";

export interface Press {
  /** The server's name for it. A press without one only keeps its place in the order. */
  key?: string;
  /** The command that it is in plain text. */
  usual: string;
  args?: unknown;
}

const PATIENCE_MS = 3000;
const MESSAGE_MS = 5000;
/** What a double click selects: a run of one kind of character. */
const WORD = /^(?:\w+|[^\w\s]+| +)$/;

export class Typing {
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  /** Where the next key in the queue was meant. The user may have clicked elsewhere since. */
  private selections: readonly vscode.Selection[] = [];
  private isOwnMove = false;
  /** The server owes an answer. If the next key finds it so, that one has timed out, and keys do not wait. */
  private isUnanswered = false;
  private last?: { state: string; version: number };
  /** The cursor before the present selection. The first click of a double click leaves it there. */
  private caret?: vscode.Position;
  private readonly doubleClicks = new WeakMap<vscode.Selection, vscode.Position>();

  constructor(
    readonly editor: vscode.TextEditor,
    private readonly client: ClientSource,
    private readonly pencil: Pencil,
  ) {
    this.caret = this.cursor();
  }

  get isBusy(): boolean {
    return this.waiting > 0;
  }

  private get isActive(): boolean {
    return this.editor === vscode.window.activeTextEditor;
  }

  /** Resolves once every key so far has had its effect. */
  async settled(): Promise<void> {
    while (this.isBusy) await this.queue;
  }

  /** The place that says which cell is meant. A selection has none, unless a double click made it. */
  cursor([only, ...others] = this.editor.selections): vscode.Position | undefined {
    if (!only || others.length > 0) return undefined;
    return only.isEmpty ? only.active : this.doubleClicks.get(only);
  }

  /** Whether the cursor is on a cell or a frame. */
  async isOnBoard(): Promise<boolean> {
    return (await this.request(["Delete"], this.cursor())) !== null;
  }

  press(press: Press): void {
    this.enqueue(() => this.play(press));
  }

  moved(kind: vscode.TextEditorSelectionChangeKind | undefined): void {
    const { selection, selections, document } = this.editor;
    const isMouse = kind === vscode.TextEditorSelectionChangeKind.Mouse;
    if (isMouse && this.caret && selection.contains(this.caret) && WORD.test(document.getText(selection))) {
      this.doubleClicks.set(selection, this.caret);
    }
    this.caret = selection.isEmpty ? selection.active : undefined;
    if (this.isOwnMove && !isMouse) return;
    if (this.isBusy) this.enqueue(() => this.select(selections));
    else this.last = undefined;
  }

  private enqueue(step: () => Promise<void>): void {
    if (!this.isBusy) this.selections = this.editor.selections;
    this.count(1);
    // A step that fails must not hold up the rest.
    this.queue = this.queue.then(step).catch(console.error).then(this.count.bind(this, -1));
  }

  /** The clipboard's keys join the queue only while there is one: in a browser, their commands ask for permission. */
  private count(change: number): void {
    this.waiting += change;
    void vscode.commands.executeCommand("setContext", "sudoku.hasQueue", this.isBusy);
  }

  private async play(press: Press): Promise<void> {
    const { document } = this.editor;
    const { version } = document;
    let result = await this.ask(press.key);
    // The usual command would reach the editor that the user has gone on to.
    if (!this.isActive) result ??= await this.ask(press.key, { evenAsText: true });
    else if (result?.plain) result = null;

    if (result && document.version === version && (await this.apply(result))) return;
    if (!this.isActive) {
      // Without this press, nothing says where the later ones were meant.
      this.selections = [];
      return;
    }
    if (document.version !== version) {
      // Something else has changed the text, and the editor has carried its cursor through that.
      this.selections = this.editor.selections;
      return this.play(press);
    }
    await this.select(this.selections);
    await this.asOwn(vscode.commands.executeCommand(press.usual, press.args));
    this.selections = this.editor.selections;
  }

  private async ask(key: string | undefined, { evenAsText = false } = {}): Promise<KeysResult | null> {
    const cursor = this.cursor(this.selections);
    if (key === undefined || !cursor || this.isUnanswered) return null;
    this.isUnanswered = true;
    const keys = evenAsText ? [{ line: cursor.line, character: cursor.character }, key] : [key];
    const answer = this.request(keys, cursor).finally(() => (this.isUnanswered = false));
    return Promise.race([answer, setTimeout(PATIENCE_MS, null, { ref: false })]);
  }

  private async request(keys: KeysParams["keys"], cursor: vscode.Position | undefined): Promise<KeysResult | null> {
    const [client, { uri, version }] = [this.client(), this.editor.document];
    if (!cursor || !hasKeys(client)) return null;
    // The client sends the last change first.
    await setImmediate();
    const textDocument = { uri: client.code2ProtocolConverter.asUri(uri), version };
    const state = this.last?.version === version ? this.last.state : undefined;
    const position = client.code2ProtocolConverter.asPosition(cursor);
    return client.sendRequest(keysRequest, { textDocument, position, keys, state, pencil: this.pencil.isOn }).catch(() => null);
  }

  /** False if the editor refuses the edit: the text has changed meanwhile, or is read-only. */
  private async apply({ edit, cursor, message, state }: KeysResult): Promise<boolean> {
    const { document } = this.editor;
    if (edit) {
      const [{ start, end }, { version }] = [edit.range, document];
      const range = new vscode.Range(start.line, start.character, end.line, end.character);
      const isTaken = await this.asOwn(this.replace(range, edit.newText));
      if (!isTaken || document.version === version) return false;
    }
    await this.select([new vscode.Selection(cursor.line, cursor.character, cursor.line, cursor.character)]);
    if (message) vscode.window.setStatusBarMessage(message, MESSAGE_MS);
    this.last = { state, version: document.version };
    return true;
  }

  /** An editor that the user has left may be gone, but its document can still be edited. */
  private replace(range: vscode.Range, text: string): Thenable<boolean> {
    if (this.isActive) {
      return this.editor.edit((builder) => {
        builder.replace(range, text);
      });
    }
    const edit = new vscode.WorkspaceEdit();
    edit.replace(this.editor.document.uri, range, text);
    return vscode.workspace.applyEdit(edit);
  }

  private async select(selections: readonly vscode.Selection[]): Promise<void> {
    this.selections = selections;
    this.last = undefined;
    const shown = this.editor.selections;
    if (!this.isActive || (shown.length === selections.length && selections.every((it, at) => shown[at]?.isEqual(it)))) return;
    this.editor.selections = selections;
    this.editor.revealRange(this.editor.selection);
    // Setting a selection gives nothing to wait for, but its event comes before the end of a later command.
    await this.asOwn(vscode.commands.executeCommand("noop"));
  }

  private async asOwn<T>(work: Thenable<T>): Promise<T> {
    this.isOwnMove = true;
    return Promise.resolve(work).finally(() => (this.isOwnMove = false));
  }
}
