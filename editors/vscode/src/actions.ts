// The server's actions that are also lenses and commands of the palette. They are carried out here, in one go,
// so that a digit typed straight afterwards finds both the edit made and the cursor moved.
import { setImmediate } from "node:timers/promises";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { moveCursor } from "./documents";
import { atCursor } from "./protocol";

/** The server's command for a lens. It takes a document, a position and a kind of action. */
export const PERFORM = "sudoku.perform";
/** The server's command that follows an action's edit. It takes a document and a position. */
export const GO_TO = "sudoku.goTo";
/** Each command of the palette, with the kind of its action. */
export const ACTIONS = {
  "sudoku.startSolving": "refactor.inline.game.start",
  "sudoku.startOver": "refactor.inline.game.restart",
  "sudoku.unlockClues": "refactor.inline.game.unlock",
};
const MESSAGE_MS = 10_000;

/** Carries out the first action of this kind on the board at the cursor, or has the server say why there is none. */
export async function perform(client: lsp.LanguageClient, editor: vscode.TextEditor, kind: string): Promise<void> {
  const { version } = editor.document;
  // The client sends the last change first.
  await setImmediate();
  const { textDocument, position } = atCursor(client, editor);
  const range = { start: position, end: position };
  const context = { diagnostics: [], only: [kind], triggerKind: lsp.CodeActionTriggerKind.Invoked };
  const [action] = (await client.sendRequest(lsp.CodeActionRequest.type, { textDocument, range, context })) ?? [];
  if (!lsp.CodeAction.is(action) || !action.edit) {
    await client.sendRequest(lsp.ExecuteCommandRequest.type, { command: PERFORM, arguments: [textDocument.uri, position, kind] });
    return;
  }
  const edit = await client.protocol2CodeConverter.asWorkspaceEdit(action.edit);
  if (editor.document.version !== version || !(await vscode.workspace.applyEdit(edit))) return;
  if (action.command?.command === GO_TO) moveCursor(editor, action.command.arguments?.[1] as lsp.Position);
  vscode.window.setStatusBarMessage(action.title, MESSAGE_MS);
}

/** The menu would make the edit first and run the command later, and a key could come between. */
export function performAsLens(action: vscode.CodeAction, uri: vscode.Uri, position: vscode.Position): void {
  const kind = action.kind?.value;
  if (kind === undefined || !Object.values(ACTIONS).includes(kind)) return;
  action.edit = undefined;
  action.command = { title: action.title, command: PERFORM, arguments: [uri.toString(), position, kind] };
}
