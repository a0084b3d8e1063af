// The picture of the board at the cursor, beside the text. The server draws it, and the page runs no script.
import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { atCursor, pictureRequest } from "./protocol";
import type { Server } from "./server";

const VIEW_TYPE = "sudoku.preview";
/** Each picture loads the page anew, so a burst of keys gets one. */
const PAUSE_MS = 40;
const NO_BOARD = "<p>There is no board in this document.</p>";
const HEAD = `<!DOCTYPE html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>svg { display: block; margin: 16px auto; max-width: 100%; height: auto; max-height: calc(100vh - 32px) }</style>`;

export class Preview implements vscode.Disposable {
  /** The editor that is shown. It stays while the picture itself, or a file without boards, has the focus. */
  editor?: vscode.TextEditor;
  private panel?: vscode.WebviewPanel;
  private turn = 0;
  private readonly listeners: vscode.Disposable;

  constructor(private readonly server: Server) {
    const followIf = (isShown: boolean): unknown => isShown && this.follow();
    this.listeners = vscode.Disposable.from(
      // Without this, VS Code drops the panel when the window is reloaded.
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, { deserializeWebviewPanel: (panel) => this.restore(panel) }),
      server.onDidChange(this.follow),
      vscode.window.onDidChangeActiveTextEditor(this.follow),
      vscode.window.onDidChangeVisibleTextEditors(this.follow),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => followIf(textEditor === this.editor)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => followIf(document === this.editor?.document)),
      // This comes when the rules have changed, or a document has just been opened with the server.
      vscode.languages.onDidChangeDiagnostics(({ uris }) =>
        followIf(uris.some((uri) => uri.path === vscode.window.activeTextEditor?.document.uri.path)),
      ),
    );
  }

  async open(): Promise<void> {
    this.editor = vscode.window.activeTextEditor ?? this.editor;
    if (this.panel) {
      this.panel.reveal(undefined, true);
    } else {
      const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "Preview", place, { localResourceRoots: [] }));
    }
    await this.follow();
  }

  private readonly follow = async (): Promise<void> => {
    const turn = ++this.turn;
    if (!this.panel) return;
    await sleep(PAUSE_MS);
    const [client, editor] = [this.server.running, vscode.window.activeTextEditor ?? this.editor ?? visibleSudoku()];
    if (turn !== this.turn || !client || !editor) return;
    const picture = await client.sendRequest(pictureRequest, atCursor(client, editor)).catch(() => undefined);
    // A request that has failed says nothing about the document.
    if (picture === undefined) return;
    const isOurs = picture !== null || editor.document.languageId === "sudoku" || editor.document === this.editor?.document;
    if (turn === this.turn && isOurs) this.show(editor, picture?.svg ?? NO_BOARD);
  };

  dispose(): void {
    this.listeners.dispose();
  }

  /** A panel behind another tab is restored only when it is shown, and there may be a newer one by then. */
  private restore(panel: vscode.WebviewPanel): Promise<void> {
    this.panel?.dispose();
    this.adopt(panel);
    return this.follow();
  }

  private adopt(panel: vscode.WebviewPanel): void {
    this.panel = panel;
    panel.onDidDispose(() => (this.panel = this.editor = undefined));
  }

  private show(editor: vscode.TextEditor, body: string): void {
    if (!this.panel) return;
    this.editor = editor;
    this.panel.title = `Preview ${path.posix.basename(editor.document.uri.path)}`;
    this.panel.webview.html = HEAD + body;
  }
}

/** What to show when the picture itself has the focus after a reload. */
function visibleSudoku(): vscode.TextEditor | undefined {
  return vscode.window.visibleTextEditors.find(({ document }) => document.languageId === "sudoku");
}
