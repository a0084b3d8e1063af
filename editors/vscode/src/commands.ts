// The palette's commands for new boards, links and settings.
import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient/node";
import { isEditable } from "./documents";
import { type BoardsRequest, atCursor, pictureRequest } from "./protocol";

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

/** Changes the setting where it is set, since a folder's value would hide the user's. */
export async function toggleTypeOver(): Promise<void> {
  const settings = vscode.workspace.getConfiguration("sudoku");
  const isGlobal = settings.inspect("typeOver")?.workspaceValue === undefined;
  await settings.update("typeOver", settings.get("typeOver") === false, isGlobal);
}
