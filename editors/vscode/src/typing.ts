// Makes keys act on cells. VS Code applies each key as plain text at once, so none is ever lost, and
// the server then says what the text should have become. If more keys have come by then, VS Code
// refuses that edit, and the server is asked again about them all.
import { setImmediate } from "node:timers/promises";
import * as vscode from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import { type ClientSource, type KeysResult, hasKeys, keysRequest } from "./protocol";
import { type Stroke, StrokeReader, undoOf } from "./strokes";
import { UndoGuard } from "./undo";

/** How often to ask about the same keys, while the server or the editor is at another version. */
const MAX_TRIES = 20;

export class Typing {
  private readonly reader: StrokeReader;
  private readonly undoGuard: UndoGuard;
  /** What has happened since the text was last as it should be. */
  private strokes: Stroke[] = [];
  private last?: { state: string; version: number; cursor: vscode.Position };
  private formattedVersion?: number;
  private settling?: Promise<void>;

  constructor(
    readonly editor: vscode.TextEditor,
    private readonly client: ClientSource,
  ) {
    this.reader = new StrokeReader(editor);
    this.undoGuard = new UndoGuard(editor.document);
  }

  changed(event: vscode.TextDocumentChangeEvent): void {
    const stroke = this.reader.changed(event);
    if (stroke.version === this.formattedVersion) stroke.key = undefined;
    this.undoGuard.changed(event);
    this.add(stroke);
  }

  moved(event: vscode.TextEditorSelectionChangeEvent): void {
    const stroke = this.reader.moved(event);
    if (!stroke) return;
    if (this.settling) this.add(stroke);
    else this.last = undefined;
  }

  /** Formatting can delete a single space at the cursor, which must not be taken for a key. */
  expectFormatting(): void {
    this.formattedVersion = this.editor.document.version;
  }

  /** VS Code waits only a moment before it saves, so keys that took longer are saved afterwards. */
  async saveLateKeys(): Promise<void> {
    if (!this.settling) return;
    await this.settling;
    await this.editor.document.save();
  }

  /** Resolves once every key so far has had its effect. */
  async settled(): Promise<void> {
    await this.settling;
  }

  private add(stroke: Stroke): void {
    this.strokes.push(stroke);
    this.settling ??= this.settle();
  }

  private async settle(): Promise<void> {
    for (let tries = 1; this.strokes.length > 0; tries++) {
      // The client sends the change first.
      await setImmediate();
      const latest = this.strokes.at(-1);
      try {
        await this.settleOnce();
      } catch (error) {
        const isBehind = error instanceof ResponseError && error.code === LSPErrorCodes.ContentModified;
        if (!isBehind) this.strokes = [];
      }
      if (this.strokes.at(-1) !== latest) tries = 0;
      if (tries === MAX_TRIES) this.strokes = [];
    }
    this.settling = undefined;
  }

  private async settleOnce(): Promise<void> {
    // Keys cannot be taken back from under another change.
    this.strokes.splice(0, this.strokes.findLastIndex((stroke) => stroke.key === undefined) + 1);
    while (this.strokes[0] && !this.strokes[0].undo && !this.strokes[0].isOverruled) this.strokes.shift();
    const [client, strokes, { document }] = [this.client(), [...this.strokes], this.editor];
    const [first, { version }] = [strokes[0], document];
    if (!first || !hasKeys(client)) {
      this.strokes = [];
      return;
    }
    const goesOn = this.last?.version === first.version && this.last.cursor.isEqual(first.from);
    const result = await client.sendRequest(keysRequest, {
      textDocument: { uri: client.code2ProtocolConverter.asUri(document.uri), version },
      position: client.code2ProtocolConverter.asPosition(first.from),
      keys: strokes.flatMap((stroke) => stroke.key ?? []),
      state: goesOn ? (this.last?.state ?? "") : "",
      undo: undoOf(strokes),
    });
    if (result === null) {
      this.strokes.splice(0, strokes.length);
      return;
    }
    if (this.editor !== vscode.window.activeTextEditor) {
      // The user has moved on to another editor, so only the text is mended.
      this.strokes = [];
      const edit = new vscode.WorkspaceEdit();
      edit.set(document.uri, [client.protocol2CodeConverter.asTextEdit(result.edit)]);
      if (document.version === version) await vscode.workspace.applyEdit(edit);
      return;
    }
    if (this.strokes.length > strokes.length || !(await this.apply(result))) return;

    // The edit is among the strokes too. Moves just before it were overruled, and are played again.
    this.strokes.splice(0, strokes.length);
    const cursor = client.protocol2CodeConverter.asPosition(result.cursor);
    const { range, newText } = result.edit;
    const isEdited = newText !== "" || !client.protocol2CodeConverter.asRange(range).isEmpty;
    const own = this.strokes.findIndex((stroke) => stroke.version === version && (!stroke.key || stroke.undo));
    if (isEdited && own >= 0) this.strokes.splice(own, 1);
    if (this.strokes[0]) this.strokes[0] = { ...this.strokes[0], from: cursor, isOverruled: own !== 0 };
    this.last = { state: result.state, version: isEdited ? version + 1 : version, cursor };
    this.undoGuard.skip(first.version, version);
  }

  /** Only a snippet sets the text and the cursor in one step, which no key can come between. */
  private apply({ edit: { range, newText }, cursor }: KeysResult): Thenable<boolean> {
    const lines = newText.split(/(?<=\n)/);
    const down = cursor.line - range.start.line;
    const offset = lines.slice(0, down).join("").length + cursor.character - (down === 0 ? range.start.character : 0);
    // From the start of a line, later lines get no indentation added.
    const start = new vscode.Position(range.start.line, newText.includes("\n") ? 0 : range.start.character);
    const lead = this.editor.document.getText(new vscode.Range(start, start.with({ character: range.start.character })));
    const snippet = new vscode.SnippetString()
      .appendText(lead + newText.slice(0, offset))
      .appendTabstop(0)
      .appendText(newText.slice(offset));
    // Without an undo stop before it, one undo takes back the key and the edit.
    const options = { undoStopBefore: false, undoStopAfter: true, keepWhitespace: true };
    return this.editor.insertSnippet(snippet, new vscode.Range(start, new vscode.Position(range.end.line, range.end.character)), options);
  }
}
