// The palette's commands.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

export const PERFORM = "sudoku.perform";
/** The commands that are one of the server's actions, with its kind. */
export const ACTIONS = {
  "sudoku.hint": "refactor.inline.hint",
  "sudoku.startSolving": "refactor.inline.game.start",
  "sudoku.startOver": "refactor.inline.game.restart",
  "sudoku.unlockClues": "refactor.inline.game.unlock",
};

/** Inserts the chosen empty board: on a blank line, else after the last board, else in a new file. */
export async function newBoard(client: lsp.LanguageClient): Promise<void> {
  const choices = (await allBoards(client)).map(({ label, textEdit }) => ({ label, board: textEdit?.newText }));
  const board = (await vscode.window.showQuickPick(choices, { placeHolder: "Choose a size and a layout" }))?.board;
  if (board === undefined) return;
  let editor = vscode.window.activeTextEditor;
  if (editor?.document.languageId !== "sudoku") {
    editor = await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: "sudoku" }));
  }
  const line = editor.document.lineAt(editor.selection.active);
  const uri = client.code2ProtocolConverter.asUri(editor.document.uri);
  // The server offers none on a blank line between a board's rows.
  if (line.isEmptyOrWhitespace && (await boardsAt(client, uri, line.lineNumber)).length > 0) {
    await editor.insertSnippet(new vscode.SnippetString(board), line.range);
    return;
  }
  const { end } = editor.document.lineAt(editor.document.lineCount - 1).range;
  // A blank line parts it from the board above.
  await editor.insertSnippet(new vscode.SnippetString((end.character === 0 ? "\n" : "\n\n") + board), end);
}

/** They are asked for in a document that only the server sees, so that the user's stays as it is. */
async function allBoards(client: lsp.LanguageClient): Promise<lsp.CompletionItem[]> {
  const textDocument = { uri: "untitled:sudoku-new-board", languageId: "sudoku", version: 1, text: "" };
  await client.sendNotification(lsp.DidOpenTextDocumentNotification.type, { textDocument });
  const boards = await boardsAt(client, textDocument.uri, 0);
  await client.sendNotification(lsp.DidCloseTextDocumentNotification.type, { textDocument });
  return boards;
}

async function boardsAt(client: lsp.LanguageClient, uri: string, line: number): Promise<lsp.CompletionItem[]> {
  const params = { textDocument: { uri }, position: { line, character: 0 } };
  const items = await client.sendRequest(lsp.CompletionRequest.type, params);
  return Array.isArray(items) ? items : [];
}

/** Has the server carry out an action on the board at the cursor, or say why it cannot. */
export async function perform(client: lsp.LanguageClient, kind: string): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) return;
  const converter = client.code2ProtocolConverter;
  const where = [converter.asUri(editor.document.uri), converter.asPosition(editor.selection.active)];
  const params = { command: PERFORM, arguments: [...where, kind] };
  const title: unknown = await client.sendRequest(lsp.ExecuteCommandRequest.type, params);
  if (typeof title === "string") vscode.window.setStatusBarMessage(title, 10_000);
}

/** A click on a lens leaves the cursor where it was, and the next digit would go to another board. */
export function goTo({ line, character }: lsp.Position): void {
  const editor = vscode.window.activeTextEditor;
  if (editor) editor.selection = new vscode.Selection(line, character, line, character);
}

/** Changes the setting where it is set, since a folder's value would hide the user's. */
export async function toggleTypeOver(): Promise<void> {
  const settings = vscode.workspace.getConfiguration("sudoku");
  const isGlobal = settings.inspect("typeOver")?.workspaceValue === undefined;
  await settings.update("typeOver", settings.get("typeOver") === false, isGlobal);
}
