// Files of other languages, such as CSV and JSON, that a sudoku.toml takes in. The server says which they
// are, and they get what Markdown gets.
import * as path from "node:path";
import * as vscode from "vscode";
import { type DynamicFeature, type LanguageClient, TextDocumentSyncKind } from "vscode-languageclient/node";
import { isIncludedRequest } from "./protocol";
import type { Server } from "./server";

export class Included implements vscode.Disposable {
  /** The ids of our registrations, of which there is one for a document. */
  private served = new Set<string>();
  private turn = 0;
  private readonly listeners: vscode.Disposable;

  constructor(private readonly server: Server) {
    const projects = vscode.workspace.createFileSystemWatcher("**/sudoku.toml");
    const events: vscode.Event<unknown>[] = [
      vscode.workspace.onDidOpenTextDocument,
      vscode.workspace.onDidCloseTextDocument,
      // Without `include`, a file counts once it is saved with a board.
      vscode.workspace.onDidSaveTextDocument,
      // The watcher sees no project file above the workspace.
      vscode.window.onDidChangeActiveTextEditor,
      projects.onDidCreate,
      projects.onDidChange,
      projects.onDidDelete,
    ];
    const restarts = server.onDidChange(() => {
      // A client forgets all registrations when its server ends, also if it then starts another by itself.
      this.served.clear();
      return this.follow();
    });
    this.listeners = vscode.Disposable.from(projects, restarts, ...events.map((event) => event(this.follow)));
  }

  /** Serves the open documents that are included now, and no others. */
  private readonly follow = async (): Promise<void> => {
    const [client, turn] = [this.server.running, ++this.turn];
    if (!client) return;
    const usual = client.protocol2CodeConverter.asDocumentSelector(client.clientOptions.documentSelector ?? []);
    const others = vscode.workspace.textDocuments.filter(
      (document) => document.uri.scheme === "file" && vscode.languages.match(usual, document) === 0,
    );
    const isIncluded = (document: vscode.TextDocument): Promise<boolean> =>
      client.sendRequest(isIncludedRequest, client.code2ProtocolConverter.asTextDocumentIdentifier(document)).catch(() => false);
    const answers = await Promise.all(others.map(isIncluded));
    if (turn !== this.turn || !client.isRunning()) return;

    const wanted = new Map(others.filter((_, index) => answers[index]).map((it) => [`${it.languageId} ${it.uri.toString()}`, it]));
    const { served } = this;
    this.served = new Set(wanted.keys());
    for (const feature of features(client)) {
      for (const id of served) if (!wanted.has(id)) feature.unregister(id);
      for (const [id, document] of wanted) {
        const registerOptions = { documentSelector: [filterFor(document)], syncKind: TextDocumentSyncKind.Incremental };
        if (!served.has(id)) feature.register({ id, registerOptions });
      }
    }
  };

  dispose(): void {
    this.listeners.dispose();
  }
}

function features(client: LanguageClient): DynamicFeature<unknown>[] {
  return [
    client.getFeature("textDocument/didOpen"),
    client.getFeature("textDocument/didChange"),
    client.getFeature("textDocument/didClose"),
    client.getFeature("textDocument/hover"),
    client.getFeature("textDocument/codeAction"),
    client.getFeature("textDocument/inlayHint"),
  ];
}

/** It must match no other document, or that one's changes would be sent twice. */
function filterFor({ uri, languageId }: vscode.TextDocument): object {
  const parts = uri.fsPath.split(path.sep).map((part) => part.replace(/[*?[\]{}]/g, "[$&]"));
  return { scheme: uri.scheme, language: languageId, pattern: parts.join("/") };
}
