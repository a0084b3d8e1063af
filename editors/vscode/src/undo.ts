// In a burst of keys, VS Code sets undo stops of its own, before a space or on saving for example. The
// text there was never meant to stay, so undo and redo are taken on past it.
import * as vscode from "vscode";

/** Enough to know a text again: its length, and a line that had just changed. */
interface Mark {
  version: number;
  length: number;
  line: number;
  text: string;
}

const MAX_MARKS = 2000;

export class UndoGuard {
  private readonly recent: Mark[] = [];
  private skipped: Mark[] = [];

  constructor(private readonly document: vscode.TextDocument) {
    this.note(0);
  }

  changed({ reason, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const { length } = this.note(contentChanges[0]?.range.start.line ?? 0);
    if (reason === undefined) return;
    if (this.skipped.some((mark) => mark.length === length && this.textOf(mark.line) === mark.text)) {
      void vscode.commands.executeCommand(reason === vscode.TextDocumentChangeReason.Undo ? "undo" : "redo");
    }
  }

  /** The versions after `before`, up to `last`, had keys as plain text that now have acted on cells. */
  skip(before: number, last: number): void {
    // A text as long as one that did stay may be that very text.
    const kept = this.recent.filter(({ version }) => version === before || version === last + 1);
    const passing = this.recent.filter(
      ({ version, length }) => before < version && version <= last && kept.every((mark) => mark.length !== length),
    );
    this.skipped = [...this.skipped, ...passing].slice(-MAX_MARKS);
  }

  private note(line: number): Mark {
    const length = this.document.offsetAt(new vscode.Position(this.document.lineCount, 0));
    const mark = { version: this.document.version, length, line, text: this.textOf(line) };
    if (this.recent.push(mark) > MAX_MARKS) this.recent.shift();
    return mark;
  }

  private textOf(line: number): string {
    return line < this.document.lineCount ? this.document.lineAt(line).text : "";
  }
}
