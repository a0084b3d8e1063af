// What a key does to plain text. The editor's own commands do that too, but only wherever the focus is by now.
import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient/node";
import { type Press, TYPE } from "./keyboard";

export interface Effect {
  edit: lsp.TextEdit | null;
  /** In the text after the edit. */
  cursor: lsp.Position;
}

/** Nothing for what only the editor can do, such as undo, a paste, or any key with several cursors. */
export function plainEffect(document: vscode.TextDocument, selections: readonly vscode.Selection[], press: Press): Effect | undefined {
  const [selection] = selections;
  if (!selection || selections.length > 1) return undefined;
  const { start, end, active, isEmpty } = selection;
  const line = document.lineAt(document.validatePosition(active));
  const indentEnd = active.with({ character: line.firstNonWhitespaceCharacterIndex });
  const left = isEmpty ? leftOf(document, active) : start;
  const right = isEmpty ? rightOf(document, active) : end;

  if (press.usual === TYPE && press.key === "\n") {
    const indent = line.text.slice(0, Math.min(indentEnd.character, start.character));
    return { edit: { range: selection, newText: `\n${indent}` }, cursor: { line: start.line + 1, character: indent.length } };
  }
  switch (press.usual) {
    case TYPE:
      return press.key === undefined ? undefined : replace(start, end, press.key);
    case "deleteLeft":
      return replace(left, end, "");
    case "deleteRight":
      return replace(start, right, "");
    case "cursorLeft":
      return move(left);
    case "cursorRight":
      return move(right);
    case "cursorUp":
      return move(start.line === 0 ? start.with({ character: 0 }) : document.validatePosition(start.translate(-1)));
    case "cursorDown":
      return move(document.validatePosition(end.translate(1)));
    case "cursorHome":
      return move(active.isEqual(indentEnd) ? line.range.start : indentEnd);
    case "cursorEnd":
      return move(line.range.end);
    case "cursorTop":
      return move(new vscode.Position(0, 0));
    case "cursorBottom":
      return move(document.lineAt(document.lineCount - 1).range.end);
    default:
      return undefined;
  }
}

function move(cursor: vscode.Position): Effect {
  return { edit: null, cursor };
}

function replace(start: vscode.Position, end: vscode.Position, newText: string): Effect {
  if (start.isEqual(end) && newText === "") return move(start);
  return { edit: { range: { start, end }, newText }, cursor: start.translate(0, newText.length) };
}

function leftOf(document: vscode.TextDocument, position: vscode.Position): vscode.Position {
  const [character] = /.$/su.exec(document.lineAt(position.line).text.slice(0, position.character)) ?? [];
  if (character) return position.translate(0, -character.length);
  return position.line === 0 ? position : document.lineAt(position.line - 1).range.end;
}

function rightOf(document: vscode.TextDocument, position: vscode.Position): vscode.Position {
  const [character] = /^./su.exec(document.lineAt(position.line).text.slice(position.character)) ?? [];
  if (character) return position.translate(0, character.length);
  return document.validatePosition(new vscode.Position(position.line + 1, 0));
}
