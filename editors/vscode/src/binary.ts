// Where the server's binary is, and what to tell the user when it does not run.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

export const PATH_SETTING = "sudoku.server.path";
const BINARY = process.platform === "win32" ? "sudoku-lsp.exe" : "sudoku-lsp";

/** In Restricted Mode, VS Code leaves out the folder's own value of the setting. */
export function serverPath(context: vscode.ExtensionContext): string {
  const chosen = vscode.workspace.getConfiguration().get<unknown>(PATH_SETTING);
  if (typeof chosen !== "string" || chosen.trim() === "") {
    return context.asAbsolutePath(path.join("server", BINARY));
  }
  const name = chosen.trim().replace(/^~(?=[/\\])/, homedir());
  // An untrusted folder must not supply the binary behind a relative path either.
  const folder = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  const inFolder = path.resolve(folder ?? homedir(), name);
  if (path.basename(name) !== name) return inFolder;

  const onPath = (process.env["PATH"] ?? "").split(path.delimiter).filter((entry) => path.isAbsolute(entry));
  const candidates = onPath.flatMap((entry) => [name, `${name}.exe`].map((file) => path.join(entry, file)));
  return candidates.find((candidate) => existsSync(candidate)) ?? inFolder;
}

export async function reportFailure(problem: string): Promise<void> {
  const advice = `Set ${PATH_SETTING} to a sudoku-lsp binary, or clear it to use the one inside the extension.`;
  if (await vscode.window.showErrorMessage(`${problem} ${advice}`, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
  }
}
