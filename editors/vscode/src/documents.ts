import { homedir } from "node:os";
import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient/node";

/** The old side of a diff, for one, is not. */
export function isEditable({ scheme }: vscode.Uri): boolean {
  return vscode.workspace.fs.isWritableFileSystem(scheme) ?? ["untitled", "vscode-notebook-cell"].includes(scheme);
}

export function asRange({ start, end }: lsp.Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function cursorAt({ line, character }: lsp.Position): vscode.Selection {
  return new vscode.Selection(line, character, line, character);
}

export function moveCursor(editor: vscode.TextEditor, position: lsp.Position): void {
  editor.selection = cursorAt(position);
  editor.revealRange(editor.selection);
}

/** Makes the edits as one step of undo. False if they are refused: the text has changed meanwhile, or is read-only. */
export async function applyEdits(editor: vscode.TextEditor, edits: readonly lsp.TextEdit[]): Promise<boolean> {
  if (vscode.window.visibleTextEditors.includes(editor)) {
    const applying = editor.edit((builder) => {
      for (const { range, newText } of edits) builder.replace(asRange(range), newText);
    });
    // It fails if the editor has just been closed.
    const isTaken = await Promise.resolve(applying).catch(() => undefined);
    if (isTaken !== undefined) return isTaken;
  }
  // An editor that the user has left is gone, but its document can still be edited.
  const inDocument = new vscode.WorkspaceEdit();
  for (const { range, newText } of edits) inDocument.replace(editor.document.uri, asRange(range), newText);
  return vscode.workspace.applyEdit(inDocument);
}

export function folderForNewFiles(): vscode.Uri {
  return vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(homedir());
}
