// Characters that are in the text before we hear of them, because another extension holds `type`. A key binding
// cannot catch them, since it does not know the keyboard's layout. They are taken out again, and then played as keys.
import type * as vscode from "vscode";
import { applyEdits } from "./documents";

export interface Stray {
  character: string;
  offset: number;
}

export class Strays {
  /** Whether the cursor is where a character must not simply be text. */
  isWatching = false;
  /** How many versions of the document they have made, by coming and going. */
  versions = 0;
  /** The last change, if it has inserted one character. */
  private inserted?: Stray;
  private inText: Stray[] = [];
  /** The version that their offsets hold for. */
  private version = 0;

  constructor(private readonly editor: vscode.TextEditor) {}

  changed({ contentChanges: [change, ...others], reason }: vscode.TextDocumentChangeEvent): void {
    const isInsertion = change?.rangeLength === 0 && others.length === 0 && reason === undefined;
    this.inserted = isInsertion && /^.$/u.test(change.text) ? { character: change.text, offset: change.rangeOffset } : undefined;
  }

  /** To call for each move of the cursor. Only its kind tells a typed character from an edit, such as Vim's `p`. */
  moved(isByKeyboard: boolean): Stray | undefined {
    const { document, selection } = this.editor;
    const stray = this.inserted;
    this.inserted = undefined;
    if (!stray || !isByKeyboard || !this.isWatching) return undefined;
    if (document.offsetAt(selection.active) !== stray.offset + stray.character.length) return undefined;

    if (this.version !== document.version - 1) this.inText = [];
    for (const earlier of this.inText) if (earlier.offset >= stray.offset) earlier.offset += stray.character.length;
    this.inText.push(stray);
    this.version = document.version;
    this.versions++;
    return stray;
  }

  async takeOut(): Promise<void> {
    const { document } = this.editor;
    while (this.inText.length > 0 && this.version === document.version) {
      const { version } = document;
      const edits = this.inText.map(({ character, offset }) => ({
        range: { start: document.positionAt(offset), end: document.positionAt(offset + character.length) },
        newText: "",
      }));
      if (await applyEdits(this.editor, edits)) this.versions++;
      // It is refused if one more has come meanwhile. Any other refusal would only be repeated.
      else if (document.version === version) return;
    }
  }
}
