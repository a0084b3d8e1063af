// Faint backgrounds for a jigsaw's regions, the diagonals and windoku's windows. The server chooses them.
import { setImmediate } from "node:timers/promises";
import * as vscode from "vscode";
import { tintsRequest } from "./protocol";
import type { Server } from "./server";

/** So many lines beyond the screen are ready before they scroll in. */
const MARGIN = 100;

export class Tints implements vscode.Disposable {
  private readonly ofColor = new Map<string, vscode.TextEditorDecorationType>();
  private readonly turns = new WeakMap<vscode.TextEditor, number>();
  private readonly listeners: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.listeners = vscode.Disposable.from(
      server.onDidChange(this.follow),
      vscode.window.onDidChangeVisibleTextEditors(this.follow),
      vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => this.show(textEditor)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => this.renew([document.uri])),
      // This comes when a document's language or its rules have changed, too.
      vscode.languages.onDidChangeDiagnostics(({ uris }) => this.renew(uris)),
    );
  }

  private readonly follow = (): Promise<void> => this.renew(vscode.window.visibleTextEditors.map(({ document }) => document.uri));

  dispose(): void {
    vscode.Disposable.from(this.listeners, ...this.ofColor.values()).dispose();
  }

  private async renew(uris: readonly vscode.Uri[]): Promise<void> {
    const editors = vscode.window.visibleTextEditors.filter(({ document }) => uris.some((uri) => uri.path === document.uri.path));
    await Promise.all(editors.map((editor) => this.show(editor)));
  }

  private async show(editor: vscode.TextEditor): Promise<void> {
    if (editor.document.languageId !== "sudoku" && !this.turns.has(editor)) return;
    const turn = (this.turns.get(editor) ?? 0) + 1;
    this.turns.set(editor, turn);
    // The client's own listener has to send a change first.
    await setImmediate();
    const [client, { document, visibleRanges }] = [this.server.running, editor];
    if (!client || turn !== this.turns.get(editor)) return;
    const start = { line: Math.max(0, (visibleRanges[0]?.start.line ?? 0) - MARGIN), character: 0 };
    const end = { line: (visibleRanges.at(-1)?.end.line ?? 0) + MARGIN, character: 0 };
    const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
    const tints = (await client.sendRequest(tintsRequest, { textDocument, range: { start, end } }).catch(() => null)) ?? [];
    if (turn !== this.turns.get(editor)) return;

    for (const { color } of tints.filter(({ color }) => !this.ofColor.has(color))) {
      const looks = { backgroundColor: color, rangeBehavior: vscode.DecorationRangeBehavior.OpenOpen };
      this.ofColor.set(color, vscode.window.createTextEditorDecorationType(looks));
    }
    for (const [color, type] of this.ofColor) {
      const ranges = tints.find((tint) => tint.color === color)?.ranges ?? [];
      editor.setDecorations(type, ranges.map((range) => client.protocol2CodeConverter.asRange(range)));
    }
  }
}
