// VS Code keeps very large documents from extensions. Their tabs are still visible, so the user can be told.
import * as path from "node:path";
import * as vscode from "vscode";
import { isIncludedRequest } from "./protocol";
import type { Server } from "./server";

/** VS Code's limit, in UTF-16 code units. */
const MAX_LENGTH = 50 * 1024 * 1024;
/** As for the lines of a Unicode frame. */
const MAX_BYTES_PER_UNIT = 3;

export function warnOfLargeFiles(server: Server): vscode.Disposable {
  const checkAll = (tabs: readonly vscode.Tab[]): void => {
    for (const { input } of tabs) {
      // A tab's file may be gone, which is no news for the user.
      if (input instanceof vscode.TabInputText) check(server, input.uri).catch(() => undefined);
    }
  };
  checkAll(vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs));
  return vscode.window.tabGroups.onDidChangeTabs(({ opened }) => {
    checkAll(opened);
  });
}

async function check(server: Server, uri: vscode.Uri): Promise<void> {
  if (uri.scheme !== "file") return;
  const { size } = await vscode.workspace.fs.stat(uri);
  if (size <= MAX_LENGTH) return;
  const client = await server.ready();
  const isSudoku = await client?.sendRequest(isIncludedRequest, { uri: client.code2ProtocolConverter.asUri(uri) });
  if (!isSudoku) return;
  if (size <= MAX_LENGTH * MAX_BYTES_PER_UNIT && (await isHandedOver(uri))) return;

  const problem = `${path.basename(uri.fsPath)} is not checked: VS Code hands extensions no file over 50 MiB.`;
  await vscode.window.showWarningMessage(`${problem} Run "sudoku-lsp check" on it in a terminal.`);
}

async function isHandedOver(uri: vscode.Uri): Promise<boolean> {
  try {
    await vscode.workspace.openTextDocument(uri);
    return true;
  } catch {
    return false;
  }
}
