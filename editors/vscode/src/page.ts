// Saves the puzzles of a document as a page to print.
import * as path from "node:path";
import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient/node";
import { folderForNewFiles } from "./documents";
import { pageRequest } from "./protocol";

const PER_PAGE = [
  { label: "As many as fit", perPage: undefined },
  ...[1, 2, 4, 6].map((perPage) => ({ label: `${String(perPage)} on a sheet`, perPage })),
];
const ANSWERS = [
  { label: "With answers", solutions: true },
  { label: "Without answers", solutions: false },
];
/** A notification has no room for more. */
const MAX_WARNINGS = 3;

export async function savePage(client: lsp.LanguageClient, document: vscode.TextDocument | undefined): Promise<void> {
  if (!document) {
    void vscode.window.showInformationMessage("Open a file with puzzles first");
    return;
  }
  const stem = path.posix.parse(document.uri.path).name;
  const title = await vscode.window.showInputBox({ prompt: "The heading of each sheet, or nothing", value: stem });
  if (title === undefined) return;
  const layout = await vscode.window.showQuickPick(PER_PAGE, { placeHolder: "How many puzzles on a sheet?" });
  const answers = layout && (await vscode.window.showQuickPick(ANSWERS, { placeHolder: "Add the answers?" }));
  if (!layout || !answers) return;

  const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
  try {
    const page = await client.sendRequest(pageRequest, { textDocument, title, perPage: layout.perPage, solutions: answers.solutions });
    if (!page) throw new Error("This file has no puzzle to print");
    const folder = document.isUntitled ? folderForNewFiles() : vscode.Uri.joinPath(document.uri, "..");
    const defaultUri = vscode.Uri.joinPath(folder, `${stem}.html`);
    const file = await vscode.window.showSaveDialog({ defaultUri, filters: { HTML: ["html"] } });
    if (!file) return;
    await vscode.workspace.fs.writeFile(file, Buffer.from(page.html));
    void report(file, page.warnings);
  } catch (error) {
    void vscode.window.showWarningMessage((error as Error).message);
  }
}

async function report(file: vscode.Uri, warnings: string[]): Promise<void> {
  const others = warnings.length > MAX_WARNINGS ? [`And ${String(warnings.length - MAX_WARNINGS)} more`] : [];
  const sentences = [`Saved ${path.posix.basename(file.path)}`, ...warnings.slice(0, MAX_WARNINGS), ...others];
  // A notification makes a link of `[text](address)`, which a title could hold.
  const message = `${sentences.join(". ")}.`.replaceAll("](", "] (");
  // A browser cannot open a file on a remote machine.
  const actions = vscode.env.remoteName === undefined ? ["Open to Print"] : [];
  const shown = warnings.length > 0 ? vscode.window.showWarningMessage(message, ...actions) : vscode.window.showInformationMessage(message, ...actions);
  if ((await shown) !== undefined) await vscode.env.openExternal(file);
}
