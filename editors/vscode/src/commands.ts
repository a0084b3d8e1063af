// The palette's commands.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

const HINT_KIND = "refactor.inline.hint";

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

/** Takes the next step on the board at the cursor, and says what it was. */
export async function hint(): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) return;
  const [action] = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    "vscode.executeCodeActionProvider",
    editor.document.uri,
    editor.selection,
    HINT_KIND,
  );
  if (action?.edit && (await vscode.workspace.applyEdit(action.edit))) {
    vscode.window.setStatusBarMessage(action.title, 10_000);
    return;
  }
  void vscode.window.showInformationMessage(
    "No hint here. A hint needs the cursor on an unsolved board with one solution: hover over a cell to see how it stands.",
  );
}

/** Changes the setting where it is set, since a folder's value would hide the user's. */
export async function toggleTypeOver(): Promise<void> {
  const settings = vscode.workspace.getConfiguration("sudoku");
  const isGlobal = settings.inspect("typeOver")?.workspaceValue === undefined;
  await settings.update("typeOver", settings.get("typeOver") === false, isGlobal);
}
