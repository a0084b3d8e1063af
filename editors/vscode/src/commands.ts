// The palette's commands.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

const HINT_KIND = "refactor.inline.hint";

/** Inserts the chosen empty board: on a blank line, else after the last board, else in a new file. */
export async function newBoard(client: lsp.LanguageClient): Promise<void> {
  let editor = vscode.window.activeTextEditor;
  if (editor?.document.languageId !== "sudoku") {
    editor = await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: "sudoku" }));
  }
  const { document, selection } = editor;
  const end = document.lineAt(document.lineCount - 1).range.end;
  let boards = await emptyBoards(client, document, selection.active);
  if (boards.length === 0) {
    // A blank line parts it from the board above.
    await editor.edit((edit) => {
      edit.insert(end, end.character === 0 ? "\n" : "\n\n");
    });
    boards = await emptyBoards(client, document, new vscode.Position(document.lineCount - 1, 0));
  }
  const choices = boards.map(({ label, textEdit }) => ({ label, edit: textEdit }));
  const edit = (await vscode.window.showQuickPick(choices, { placeHolder: "Choose a size and a layout" }))?.edit;
  if (!lsp.TextEdit.is(edit)) return;
  await editor.insertSnippet(new vscode.SnippetString(edit.newText), client.protocol2CodeConverter.asRange(edit.range));
}

async function emptyBoards(
  client: lsp.LanguageClient,
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<lsp.CompletionItem[]> {
  if (!document.lineAt(position).isEmptyOrWhitespace) return [];
  const params = client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
  const items = await client.sendRequest(lsp.CompletionRequest.type, params);
  return Array.isArray(items) ? items : [];
}

/** Takes the next step on the board at the cursor, and says what it was. */
export async function hint(): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) return;
  const [action] = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    "vscode.executeCodeActionProvider",
    editor.document.uri,
    editor.selection,
    HINT_KIND,
  );
  if (action?.edit && (await vscode.workspace.applyEdit(action.edit))) {
    vscode.window.setStatusBarMessage(action.title, 10_000);
    return;
  }
  void vscode.window.showInformationMessage(
    "No hint here. A hint needs the cursor on an unsolved board with one solution: hover over a cell to see how it stands.",
  );
}

/** Changes the setting where it is set, since a folder's value would hide the user's. */
export async function toggleTypeOver(): Promise<void> {
  const settings = vscode.workspace.getConfiguration("sudoku");
  const isGlobal = settings.inspect("typeOver")?.workspaceValue === undefined;
  await settings.update("typeOver", settings.get("typeOver") === false, isGlobal);
}
