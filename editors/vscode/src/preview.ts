// The picture of the board at the cursor, beside the text. The server draws it, and the page runs no script.
import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { type ClientSource, atCursor, pictureRequest } from "./protocol";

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

  constructor(private readonly client: ClientSource) {
    const followIf = (isShown: boolean): unknown => isShown && this.follow();
    this.listeners = vscode.Disposable.from(
      vscode.window.onDidChangeActiveTextEditor(this.follow),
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
      this.panel = vscode.window.createWebviewPanel("sudoku.preview", "Preview", { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true }, { localResourceRoots: [] });
      this.panel.onDidDispose(() => (this.panel = this.editor = undefined));
    }
    await this.follow();
  }

  readonly follow = async (): Promise<void> => {
    const turn = ++this.turn;
    if (!this.panel) return;
    await sleep(PAUSE_MS);
    const [client, editor] = [this.client(), vscode.window.activeTextEditor ?? this.editor];
    if (turn !== this.turn || !client?.isRunning() || !editor) return;
    const picture = await client.sendRequest(pictureRequest, atCursor(client, editor)).catch(() => undefined);
    // A request that has failed says nothing about the document.
    if (picture === undefined) return;
    const isOurs = picture !== null || editor.document.languageId === "sudoku" || editor.document === this.editor?.document;
    if (turn === this.turn && isOurs) this.show(editor, picture?.svg ?? NO_BOARD);
  };

  dispose(): void {
    this.listeners.dispose();
    this.panel?.dispose();
  }

  private show(editor: vscode.TextEditor, body: string): void {
    if (!this.panel) return;
    this.editor = editor;
    this.panel.title = `Preview ${path.posix.basename(editor.document.uri.path)}`;
    this.panel.webview.html = HEAD + body;
  }
}
