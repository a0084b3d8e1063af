// What the active editor gets on a sudoku document: keys that act on cells, a mark on the cell that the
// cursor means, and a word of help while it is empty.
import * as vscode from "vscode";
import { isEditable } from "./documents";
import { Keyboard } from "./keyboard";
import { Pencil } from "./pencil";
import { type Cell, type ClientSource, cellRequest, hasKeys } from "./protocol";
import { Typing } from "./typing";

export class Boards implements vscode.Disposable {
  readonly keyboard = new Keyboard((press) => {
    if (this.typing) this.typing.press(press);
    else void vscode.commands.executeCommand(press.usual, press.args);
  });
  private readonly pencil = new Pencil();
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

  constructor(private readonly client: ClientSource) {
    this.status.name = "Sudoku Cell";
    this.status.command = "sudoku.toggleTypeOver";
    this.status.tooltip = "The cell at the cursor. Click to choose whether keys act on cells or on text.";
    this.disposables.push(
      vscode.window.onDidChangeActiveTextEditor(this.follow),
      // A change of language opens the document anew.
      vscode.workspace.onDidOpenTextDocument(this.follow),
      vscode.workspace.onDidChangeConfiguration(this.follow),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0 && document === this.typing?.editor.document) void this.show();
      }),
      vscode.window.onDidChangeTextEditorSelection((event) => {
        if (event.textEditor !== this.typing?.editor) return;
        this.typing.moved(event.kind);
        void this.show();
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

  /** Turns to the active editor, and shows it what holds now. */
  readonly follow = (): void => {
    const active = vscode.window.activeTextEditor;
    const editor = active?.document.languageId === "sudoku" && isEditable(active.document.uri) ? active : undefined;
    if (editor !== this.typing?.editor) {
      this.typing?.editor.setDecorations(this.cellMark, []);
      this.typing?.editor.setDecorations(this.help, []);
      this.typing = editor && new Typing(editor, this.client, this.pencil);
    }
    this.keyboard.take(editor !== undefined && typesOver() && hasKeys(this.client()));
    this.pencil.show(editor !== undefined && typesOver());
    void this.show();
  };

  async settled(): Promise<void> {
    await this.typing?.settled();
  }

  dispose(): void {
    vscode.Disposable.from(...this.disposables).dispose();
  }

  private hasKeysWaiting(document: vscode.TextDocument): boolean {
    return document === this.typing?.editor.document && this.typing.isBusy;
  }

  private async show(): Promise<void> {
    const turn = ++this.shown;
    const editor = this.typing?.editor;
    if (!editor) {
      this.status.hide();
      this.keyboard.share(false);
      return;
    }
    const isEmpty = editor.document.lineCount === 1 && editor.document.lineAt(0).text === "";
    editor.setDecorations(this.help, isEmpty && hasKeys(this.client()) ? [new vscode.Range(0, 0, 0, 0)] : []);
    await this.settled();
    const cell = turn === this.shown ? await this.cellAt(editor.document, this.typing?.cursor()) : null;
    if (turn !== this.shown) return;

    const range = typesOver() && !cell?.plain ? this.client()?.protocol2CodeConverter.asRange(cell?.range) : undefined;
    editor.setDecorations(this.cellMark, range ? [range] : []);
    this.status.text = [cell?.name, typesOver() ? undefined : "Plain keys"].filter(Boolean).join(" · ");
    if (this.status.text === "") this.status.hide();
    else this.status.show();
    if (this.keyboard.holdsType) return;
    const isOnBoard = range !== undefined || (await this.typing?.isOnBoard());
    if (turn === this.shown) this.keyboard.share(isOnBoard === true);
  }

  private async cellAt(document: vscode.TextDocument, cursor: vscode.Position | undefined): Promise<Cell | null> {
    const client = this.client();
    if (!hasKeys(client) || !cursor) return null;
    const params = client.code2ProtocolConverter.asTextDocumentPositionParams(document, cursor);
    return client.sendRequest(cellRequest, params).catch(() => null);
  }
}

function typesOver(): boolean {
  return vscode.workspace.getConfiguration("sudoku").get("typeOver") !== false;
}
