// The palette's commands for links and settings.
import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient/node";
import { atCursor, pictureRequest } from "./protocol";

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
  if (link.warning === undefined) vscode.window.setStatusBarMessage("Copied the link", 10_000);
  else void vscode.window.showWarningMessage(`Copied the link. ${link.warning}.`);
}

/** Changes the setting where it is set, since a folder's value would hide the user's. */
export async function toggleTypeOver(): Promise<void> {
  const settings = vscode.workspace.getConfiguration("sudoku");
  const isGlobal = settings.inspect("typeOver")?.workspaceValue === undefined;
  await settings.update("typeOver", settings.get("typeOver") === false, isGlobal);
}
