// What the active editor gets on a sudoku document: keys that act on cells, a mark on the cell that the
// cursor means, and a word of help while it is empty.
import * as vscode from "vscode";
import { asRange, isEditable } from "./documents";
import { Keyboard, type Wanted } from "./keyboard";
import { Keys } from "./keys";
import { PENCIL_COMMANDS, Pencil } from "./pencil";
import { type Cell, cellRequest } from "./protocol";
import { Queue } from "./queue";
import type { Server } from "./server";
import { Typing } from "./typing";

export class Boards implements vscode.Disposable {
  private readonly keyboard = new Keyboard((press) => {
    if (this.typing) this.typing.press(press);
    else void vscode.commands.executeCommand(press.usual, press.args);
  });
  private readonly pencil = new Pencil();
  private readonly queue = new Queue();
  private readonly keys: Keys;
  /** Of each editor that is on the screen, or has keys waiting. */
  private readonly typings = new Map<vscode.TextEditor, Typing>();
  /** That of the active editor, if it has a sudoku document. */
  private typing?: Typing;
  private shown = 0;
  /** Those whose save began while keys were waiting. The last may land between the write and its event. */
  private readonly savedEarly = new WeakSet<vscode.TextDocument>();
  private readonly cellMark = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor("editor.selectionHighlightBackground"),
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    outline: "1px solid",
    outlineColor: new vscode.ThemeColor("focusBorder"),
  });
  private readonly help = vscode.window.createTextEditorDecorationType({
    after: {
      contentText: "Press Ctrl+Space for an empty board or a new puzzle, or paste one.",
      color: new vscode.ThemeColor("editorGhostText.foreground"),
      fontStyle: "italic",
    },
  });
  private readonly status = vscode.window.createStatusBarItem("sudoku.cell", vscode.StatusBarAlignment.Right, 101);
  private readonly disposables: { dispose(): unknown }[] = [this.keyboard, this.pencil, this.cellMark, this.help, this.status];

  constructor(private readonly server: Server) {
    this.keys = new Keys(server, this.pencil);
    this.status.name = "Sudoku Cell";
    this.status.command = "sudoku.toggleTypeOver";
    this.status.tooltip = "The cell at the cursor. Click to choose whether keys act on cells or on text.";
    const togglePencil = (): Promise<void> => this.inTurn(this.pencil.toggle.bind(this.pencil));
    this.disposables.push(
      ...PENCIL_COMMANDS.map((name) => vscode.commands.registerCommand(name, togglePencil)),
      server.onDidChange(this.follow),
      vscode.window.onDidChangeActiveTextEditor(this.follow),
      // A change of language opens the document anew.
      vscode.workspace.onDidOpenTextDocument(this.follow),
      vscode.workspace.onDidChangeConfiguration(this.follow),
      vscode.workspace.onDidChangeTextDocument((event) => {
        if (event.contentChanges.length === 0 || event.document !== this.typing?.editor.document) return;
        this.typing.strays.changed(event);
        void this.show();
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
        this.typings.get(textEditor)?.moved(kind);
        if (textEditor === this.typing?.editor) void this.show();
      }),
      vscode.workspace.onWillSaveTextDocument((event) => {
        if (this.hasKeysWaiting(event.document)) this.savedEarly.add(event.document);
        event.waitUntil(this.settled());
      }),
      // VS Code waits only a moment for that, and soon stops asking, so keys that take longer are saved afterwards.
      vscode.workspace.onDidSaveTextDocument(async (document) => {
        if (!this.savedEarly.delete(document) && !this.hasKeysWaiting(document)) return;
        await this.settled();
        await document.save();
      }),
    );
    void this.keyboard.letKeymapsStart().then(this.follow);
    this.follow();
  }

  /** Runs a command for the active editor, after the keys before it and before those that follow. */
  async inTurn(command: (editor: vscode.TextEditor) => Promise<void> | void): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (editor) await this.typingOf(editor).inTurn(async () => command(editor));
  }

  settled(): Promise<void> {
    return this.queue.settled();
  }

  dispose(): void {
    vscode.Disposable.from(...this.disposables).dispose();
  }

  /** Turns to the active editor, and shows it what holds now. */
  private readonly follow = (): void => {
    const active = vscode.window.activeTextEditor;
    const editor = active?.document.languageId === "sudoku" && isEditable(active.document.uri) ? active : undefined;
    const wantsKeys = editor !== undefined && typesOver();
    this.keyboard.take(wantsKeys);
    if (editor !== this.typing?.editor) {
      this.typing?.editor.setDecorations(this.cellMark, []);
      this.typing?.editor.setDecorations(this.help, []);
      this.typing = editor && this.typingOf(editor);
      // Until the server has said where the cursor is, any key may be meant for a cell.
      this.share({ namedKeys: wantsKeys, characters: wantsKeys });
    }
    // Characters that we type ourselves are no strays.
    if (this.typing && this.keyboard.holdsType) this.typing.strays.isWatching = false;
    this.pencil.show(wantsKeys);
    void this.show();
  };

  private typingOf(editor: vscode.TextEditor): Typing {
    for (const [known, { isBusy }] of this.typings) {
      if (!isBusy && !vscode.window.visibleTextEditors.includes(known)) this.typings.delete(known);
    }
    const typing = this.typings.get(editor) ?? new Typing(editor, this.keys, this.queue);
    this.typings.set(editor, typing);
    return typing;
  }

  private hasKeysWaiting(document: vscode.TextDocument): boolean {
    return [...this.typings.values()].some(({ editor, isBusy }) => isBusy && editor.document === document);
  }

  private async show(): Promise<void> {
    const turn = ++this.shown;
    if (!this.typing) {
      this.status.hide();
      return;
    }
    const { typing } = this;
    const { editor } = typing;
    const isEmpty = editor.document.lineCount === 1 && editor.document.lineAt(0).text === "";
    editor.setDecorations(this.help, isEmpty && this.server.running ? [new vscode.Range(0, 0, 0, 0)] : []);
    await this.settled();
    const cursor = typing.cursor();
    const cell = turn === this.shown && cursor ? await this.cellAt(editor.document, cursor) : null;
    if (turn !== this.shown) return;

    const outlined = cell && typesOver() && !cell.plain ? [asRange(cell.range)] : [];
    editor.setDecorations(this.cellMark, outlined);
    this.status.text = [cell?.name, typesOver() ? undefined : "Plain keys"].filter(Boolean).join(" · ");
    if (this.status.text === "") this.status.hide();
    else this.status.show();

    const wanted = await this.wantedAt(editor.document, cursor);
    if (turn === this.shown) this.share(wanted);
  }

  private async cellAt(document: vscode.TextDocument, cursor: vscode.Position): Promise<Cell | null> {
    const client = await this.server.ready();
    if (!client) return null;
    const params = client.code2ProtocolConverter.asTextDocumentPositionParams(document, cursor);
    return client.sendRequest(cellRequest, params).catch(() => null);
  }

  /** Keys act on more than cells: on a frame, on the clues comment, and at the edges of the text around a board. */
  private async wantedAt(document: vscode.TextDocument, cursor: vscode.Position | undefined): Promise<Wanted> {
    if (this.keyboard.holdsType || !cursor) return { namedKeys: false, characters: false };
    const acts = (key: string): Promise<boolean> => this.keys.wouldAct(document, cursor, key);
    const [deletes, backspaces, characters] = await Promise.all([acts("Delete"), acts("Backspace"), acts("0")]);
    return { namedKeys: deletes || backspaces || characters, characters };
  }

  private share(wanted: Wanted): void {
    this.keyboard.share(wanted);
    if (this.typing) this.typing.strays.isWatching = wanted.characters && !this.keyboard.holdsType;
  }
}

function typesOver(): boolean {
  return vscode.workspace.getConfiguration("sudoku").get("typeOver") !== false;
}
