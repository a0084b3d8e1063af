// The first Hint marks cells and shows the reasoning, and the second makes its edit. The server decides which is due.
import { setImmediate } from "node:timers/promises";
import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient/node";
import { applyEdits, asRange, moveCursor } from "./documents";
import { type HintResult, atCursor, hintRequest } from "./protocol";
import { Reasoning } from "./reasoning";

const MESSAGE_MS = 10_000;

export class Hints implements vscode.Disposable {
  private shown?: { editor: vscode.TextEditor; state?: string };
  private readonly reasoning = new Reasoning();
  // They differ in their outlines too, for those who cannot tell the colours apart.
  private readonly cellMark = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor("sudoku.hintCellBackground"),
    outline: "2px solid",
    outlineColor: new vscode.ThemeColor("editor.foreground"),
  });
  private readonly evidenceMark = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor("sudoku.hintEvidenceBackground"),
    borderRadius: "3px",
  });
  private readonly listeners = vscode.Disposable.from(
    vscode.commands.registerCommand("sudoku.dismissHint", this.dismiss.bind(this)),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0 && document === this.shown?.editor.document) this.dismiss();
    }),
    // The marks end with their editor.
    vscode.window.onDidChangeVisibleTextEditors((editors) => {
      if (this.shown && !editors.includes(this.shown.editor)) this.dismiss();
    }),
  );

  /** For the board at `place`, or else at the cursor. */
  async next(client: lsp.LanguageClient, editor: vscode.TextEditor, place?: lsp.Position): Promise<void> {
    const { document } = editor;
    const { version } = document;
    // The client sends the last change first.
    await setImmediate();
    const { textDocument, position } = atCursor(client, editor);
    const state = this.shown?.editor.document === document ? this.shown.state : undefined;
    const hint = await client.sendRequest(hintRequest, { textDocument, position: place ?? position, state });
    if (document.version !== version) return;

    if (!hint) {
      void vscode.window.showInformationMessage("Sudoku boards are not checked in this document");
    } else if (!hint.edit) {
      this.show(editor, hint);
    } else if (await applyEdits(editor, [hint.edit])) {
      if (hint.cursor) moveCursor(editor, hint.cursor);
      vscode.window.setStatusBarMessage(hint.message, MESSAGE_MS);
    }
  }

  dispose(): void {
    vscode.Disposable.from(this.listeners, this.reasoning, this.cellMark, this.evidenceMark).dispose();
  }

  private show(editor: vscode.TextEditor, hint: HintResult): void {
    this.unmark();
    this.shown = { editor, state: hint.state ?? undefined };
    const cells = hint.cell ? [asRange(hint.cell)] : [];
    const evidence = hint.evidence.map(asRange);
    editor.setDecorations(this.cellMark, cells);
    editor.setDecorations(this.evidenceMark, evidence);
    if (hint.cursor) moveCursor(editor, hint.cursor);
    void vscode.commands.executeCommand("setContext", "sudoku.showsHint", true);

    // The panel takes the editor's last lines. The text scrolls only if a marked cell was there.
    void this.reasoning.show(hint.message).then(() => {
      const marked = [...cells, ...evidence];
      if (marked.length > 0) editor.revealRange(marked.reduce((all, range) => all.union(range)));
    });
  }

  private dismiss(): void {
    this.unmark();
    this.shown = undefined;
    void this.reasoning.hide();
    void vscode.commands.executeCommand("setContext", "sudoku.showsHint", false);
  }

  private unmark(): void {
    this.shown?.editor.setDecorations(this.cellMark, []);
    this.shown?.editor.setDecorations(this.evidenceMark, []);
  }
}
