// The palette's commands.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { isEditable } from "./documents";
import { type BoardsRequest, atCursor, pictureRequest } from "./protocol";

export const PERFORM = "sudoku.perform";
/** The commands that are one of the server's actions, with its kind. */
export const ACTIONS = {
  "sudoku.hint": "refactor.inline.hint",
  "sudoku.startSolving": "refactor.inline.game.start",
  "sudoku.startOver": "refactor.inline.game.restart",
  "sudoku.unlockClues": "refactor.inline.game.unlock",
};

/** Inserts the chosen empty board or new puzzle where the server says, in a new file if need be. */
export async function insertBoard(client: lsp.LanguageClient, request: BoardsRequest, placeHolder: string): Promise<void> {
  let editor = vscode.window.activeTextEditor;
  if (editor?.document.languageId !== "sudoku" || !isEditable(editor.document.uri)) {
    editor = await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: "sudoku" }));
  }
  const boards = (await client.sendRequest(request, atCursor(client, editor))) ?? [];
  const choices = boards.map(({ label, textEdit }) => ({ label, edit: textEdit as lsp.TextEdit }));
  if (choices.length === 0) {
    void vscode.window.showInformationMessage("No 9x9 puzzle can keep the rules that hold here");
    return;
  }
  const edit = (await vscode.window.showQuickPick(choices, { placeHolder }))?.edit;
  if (edit) await editor.insertSnippet(new vscode.SnippetString(edit.newText), client.protocol2CodeConverter.asRange(edit.range));
}

/** Copies an address that opens the puzzle at the cursor on the chosen site. */
export async function copyLink(client: lsp.LanguageClient, editor: vscode.TextEditor | undefined): Promise<void> {
  const board = editor && (await client.sendRequest(pictureRequest, atCursor(client, editor)));
  if (!board || board.message !== undefined) {
    void vscode.window.showInformationMessage(board?.message ?? "Put the cursor on a board first");
    return;
  }
  const link = await vscode.window.showQuickPick(board.links, { placeHolder: `Copy a link to ${board.name}` });
  if (!link) return;
  await vscode.env.clipboard.writeText(link.url);
  vscode.window.setStatusBarMessage("Copied the link", 10_000);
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
