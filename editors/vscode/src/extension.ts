import * as vscode from "vscode";
import type { LanguageClient, Position } from "vscode-languageclient/node";
import { ACTIONS, perform } from "./actions";
import { reportFailure } from "./binary";
import { Boards } from "./boards";
import { copyLink, toggleTypeOver } from "./commands";
import { Hints } from "./hints";
import { Included } from "./included";
import { warnOfLargeFiles } from "./large";
import { middleware } from "./middleware";
import { newBoard, newPuzzle } from "./new-board";
import { savePage } from "./page";
import { Preview } from "./preview";
import { Server } from "./server";
import { Tints } from "./tints";

let activeServer: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = new Server(context);
  const boards = new Boards(server);
  const preview = new Preview(server);
  const hints = new Hints();
  activeServer = server;
  server.middleware = middleware(server, boards);
  void server.restart();

  async function withServer(run: (client: LanguageClient) => Promise<void>): Promise<void> {
    const client = await server.ready();
    if (client) await run(client);
    else void reportFailure("The sudoku-lsp server is not running.");
  }

  /** For a command that asks the user something, and so must not hold up the keys that follow. */
  async function afterKeys(run: (client: LanguageClient) => Promise<void>): Promise<void> {
    await boards.settled();
    await withServer(run);
  }

  function amongKeys(run: (client: LanguageClient, editor: vscode.TextEditor) => Promise<void>): Promise<void> {
    return boards.inTurn((editor) => withServer((client) => run(client, editor)));
  }

  const { registerCommand } = vscode.commands;
  context.subscriptions.push(
    server,
    boards,
    preview,
    hints,
    new Included(server),
    new Tints(server),
    warnOfLargeFiles(server),
    registerCommand("sudoku.restart", () => server.restart()),
    registerCommand("sudoku.toggleTypeOver", toggleTypeOver),
    registerCommand("sudoku.newBoard", () => afterKeys(newBoard)),
    registerCommand("sudoku.newPuzzle", () => afterKeys(newPuzzle)),
    registerCommand("sudoku.savePage", () => afterKeys((client) => savePage(client, (vscode.window.activeTextEditor ?? preview.editor)?.document))),
    registerCommand("sudoku.showPreview", () => afterKeys(() => preview.open())),
    registerCommand("sudoku.copyLink", () => afterKeys((client) => copyLink(client, vscode.window.activeTextEditor ?? preview.editor))),
    // A lens and an action give a place in their document, which is the active one. The palette and the key give none.
    registerCommand("sudoku.hint", (_uri?: string, place?: Position) => amongKeys((client, editor) => hints.next(client, editor, place))),
    ...Object.entries(ACTIONS).map(([name, kind]) => registerCommand(name, () => amongKeys((client, editor) => perform(client, editor, kind)))),
  );
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}
