// Tells from a document's changes and the cursor's moves which keys were pressed. Watching, unlike
// binding keys or taking over `type`, works with every keyboard layout and with Vim extensions.
import * as vscode from "vscode";
import type { TextEdit } from "vscode-languageclient/node";
import type { Key } from "./protocol";

export interface Stroke {
  /** None for a paste, an undo or any other change that is no key. */
  key?: Key;
  /** The cursor before it. */
  from: vscode.Position;
  /** The document's version before it. */
  version: number;
  /** Takes it back. A move has none. */
  undo?: TextEdit;
  /** A move that an edit of ours took back, as it set the cursor. */
  isOverruled?: boolean;
}

const TYPED = /^(?:.|\r?\n[ \t]*|[ \t]+)$/u;
const ONE_CHARACTER = /^(?:.|\r?\n)$/u;

export class StrokeReader {
  private selection: vscode.Selection;
  /** A change does not say what it deleted, so the lines around the cursor are kept. */
  private nearby = { offset: 0, text: "" };

  constructor(private readonly editor: vscode.TextEditor) {
    this.selection = editor.selection;
    this.keepNearby();
  }

  changed({ contentChanges, document, reason }: vscode.TextDocumentChangeEvent): Stroke {
    const stroke: Stroke = { from: this.selection.active, version: document.version - 1 };
    const [change, ...others] = contentChanges;
    if (change && others.length === 0 && reason === undefined && this.selection.isEmpty) {
      const start = change.rangeOffset - this.nearby.offset;
      const deleted = start < 0 ? "" : this.nearby.text.slice(start, start + change.rangeLength);
      stroke.key = keyOf(change, deleted, stroke.from);
      if (stroke.key !== undefined) {
        const end = document.positionAt(change.rangeOffset + change.text.length);
        stroke.undo = { range: { start: plain(change.range.start), end: plain(end) }, newText: deleted };
        this.selection = new vscode.Selection(end, end);
      }
    }
    this.keepNearby();
    return stroke;
  }

  /** None if the cursor only followed a change. */
  moved({ selections, kind }: vscode.TextEditorSelectionChangeEvent): Stroke | undefined {
    const from = this.selection.active;
    this.selection = selections[0] ?? this.selection;
    this.keepNearby();
    const to = this.selection.active;
    const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;
    if (to.isEqual(from) || (kind !== Keyboard && kind !== Mouse)) return undefined;
    const arrow = kind === Keyboard ? arrowOf(from, to) : undefined;
    return { key: arrow ?? plain(to), from, version: this.editor.document.version };
  }

  private keepNearby(): void {
    const { document } = this.editor;
    const { line } = this.selection.active;
    const lines = document.validateRange(new vscode.Range(Math.max(line - 1, 0), 0, line + 2, 0));
    this.nearby = { offset: document.offsetAt(lines.start), text: document.getText(lines) };
  }
}

/** The edits that take `strokes` back, in the order to apply them. A run of typing is one edit. */
export function undoOf(strokes: Stroke[]): TextEdit[] {
  const edits: TextEdit[] = [];
  for (const undo of strokes.flatMap((stroke) => stroke.undo ?? [])) {
    const [last, { start, end }] = [edits[0], undo.range];
    const goesOn = undo.newText === "" && last?.range.end.line === start.line && last.range.end.character === start.character;
    if (goesOn) edits[0] = { ...last, range: { start: last.range.start, end } };
    else edits.unshift(undo);
  }
  return edits;
}

function keyOf(change: vscode.TextDocumentContentChangeEvent, deleted: string, cursor: vscode.Position): Key | undefined {
  const { range, text } = change;
  if (range.isEmpty && range.start.isEqual(cursor) && TYPED.test(text)) {
    // Tab may come as several spaces.
    return /^[ \t]{2}/.test(text) ? "\t" : text.replace("\r", "");
  }
  if (text !== "" || !ONE_CHARACTER.test(deleted)) return undefined;
  if (range.end.isEqual(cursor)) return "Backspace";
  return range.start.isEqual(cursor) ? "Delete" : undefined;
}

function arrowOf(from: vscode.Position, to: vscode.Position): string | undefined {
  const [down, right] = [to.line - from.line, to.character - from.character];
  if (down === 0 && Math.abs(right) === 1) return right > 0 ? "ArrowRight" : "ArrowLeft";
  if (Math.abs(down) === 1) return down > 0 ? "ArrowDown" : "ArrowUp";
  return undefined;
}

function plain({ line, character }: vscode.Position): { line: number; character: number } {
  return { line, character };
}
