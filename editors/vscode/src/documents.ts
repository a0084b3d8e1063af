import * as vscode from "vscode";

/** The old side of a diff, for one, is not. */
export function isEditable({ scheme }: vscode.Uri): boolean {
  return vscode.workspace.fs.isWritableFileSystem(scheme) ?? ["untitled", "vscode-notebook-cell"].includes(scheme);
}
