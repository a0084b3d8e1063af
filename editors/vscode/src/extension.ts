import { existsSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { setImmediate } from "node:timers/promises";
import * as vscode from "vscode";
import { LanguageClient, type Middleware, type Position, type StaticFeature } from "vscode-languageclient/node";
import { Boards } from "./boards";
import { ACTIONS, PERFORM, copyLink, goTo, insertBoard, perform, toggleTypeOver } from "./commands";
import { isEditable } from "./documents";
import { Included } from "./included";
import { Preview } from "./preview";
import { emptyBoardsRequest, newPuzzlesRequest } from "./protocol";
import { Tints } from "./tints";

const PATH_SETTING = "sudoku.server.path";
const MARKDOWN_SETTING = "sudoku.markdown";
const SUDOKU = { language: "sudoku" };
const BINARY = process.platform === "win32" ? "sudoku-lsp.exe" : "sudoku-lsp";

/** Tells the server that a hover need not repeat the diagnostic above it, nor digits show their regions. */
const OWN_CAPABILITIES: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { sudokuDiagnosticsInHover: true, sudokuTints: true };
  },
  initialize: () => undefined,
  getState: () => ({ kind: "static" }),
  clear: () => undefined,
};

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("Sudoku", { log: true });
  const boards = new Boards(() => client);
  const preview = new Preview(() => client);
  const followers = [boards, new Included(() => client), new Tints(() => client), preview];
  // Restarts wait for each other, so that two in a row cannot leave two servers.
  let restarting: Promise<void> = Promise.resolve();
  const restart = (): Promise<void> =>
    (restarting = restarting.then(async () => {
      await deactivate();
      await start(context, output, boards);
      for (const follower of followers) await follower.follow();
    }));
  const withServer = (name: string, run: (running: LanguageClient) => Promise<void>): vscode.Disposable =>
    vscode.commands.registerCommand(name, async () => {
      await Promise.all([restarting, boards.settled()]);
      if (client?.isRunning()) await run(client);
      else await reportFailure("The sudoku-lsp server is not running.");
    });

  context.subscriptions.push(
    output,
    ...followers,
    vscode.commands.registerCommand("sudoku.restart", restart),
    vscode.commands.registerCommand("sudoku.toggleTypeOver", toggleTypeOver),
    withServer("sudoku.newBoard", (running) => insertBoard(running, emptyBoardsRequest, "Choose a size and a layout")),
    withServer("sudoku.newPuzzle", (running) => insertBoard(running, newPuzzlesRequest, "Choose a difficulty")),
    withServer("sudoku.showPreview", () => preview.open()),
    withServer("sudoku.copyLink", (running) => copyLink(running, vscode.window.activeTextEditor ?? preview.editor)),
    ...Object.entries(ACTIONS).map(([name, kind]) => withServer(name, (running) => perform(running, kind))),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (![PATH_SETTING, MARKDOWN_SETTING].some((name) => change.affectsConfiguration(name))) return;
      // The client forwards this same change, and shows an error if it is stopped while it does.
      await setImmediate();
      await restart();
    }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  // A server that has already ended cannot be stopped, and need not be.
  await stopping?.dispose().catch(() => undefined);
}

async function start(context: vscode.ExtensionContext, output: vscode.LogOutputChannel, boards: Boards): Promise<void> {
  const command = serverPath(context);
  if (!existsSync(command)) {
    void reportFailure(`The sudoku-lsp server was not found at ${command}.`);
    return;
  }
  const checksMarkdown = vscode.workspace.getConfiguration().get(MARKDOWN_SETTING) !== false;
  client = new LanguageClient(
    "sudoku",
    "Sudoku",
    { command, args: ["--stdio"] },
    {
      documentSelector: [SUDOKU, ...(checksMarkdown ? [{ language: "markdown" }] : [])],
      initializationOptions: (): unknown => vscode.workspace.getConfiguration().get("sudoku"),
      outputChannel: output,
      middleware: middleware(boards),
    },
  );
  keepOutOfMarkdown(client);
  client.registerFeature(OWN_CAPABILITIES);
  try {
    await client.start();
  } catch (error) {
    void reportFailure(`The sudoku-lsp server at ${command} did not start: ${String(error)}.`);
  }
}

function middleware(boards: Boards): Middleware {
  return {
    handleDiagnostics(uri, diagnostics, next) {
      next(uri, isEditable(uri) ? diagnostics : []);
    },
    executeCommand(command, args, next) {
      if (command === PERFORM) goTo(args[1] as Position);
      return next(command, args) as unknown;
    },
    // Where another extension has the characters, this still types over cells.
    provideOnTypeFormattingEdits: (document, position, key, options, token, next) =>
      boards.keyboard.holdsType ? [] : next(document, position, key, options, token),
  };
}

/**
 * The server answers none of these for Markdown, but just by being registered for it they would compete
 * with Markdown's own formatter, folding and outline.
 */
function keepOutOfMarkdown(starting: LanguageClient): void {
  const features = [
    starting.getFeature("textDocument/formatting"),
    starting.getFeature("textDocument/rangeFormatting"),
    starting.getFeature("textDocument/onTypeFormatting"),
    starting.getFeature("textDocument/foldingRange"),
    starting.getFeature("textDocument/documentSymbol"),
    starting.getFeature("textDocument/documentHighlight"),
    starting.getFeature("textDocument/definition"),
    starting.getFeature("textDocument/completion"),
    starting.getFeature("textDocument/codeLens"),
    starting.getFeature("textDocument/semanticTokens"),
  ];
  for (const feature of features) {
    const initialize = feature.initialize.bind(feature);
    feature.initialize = (capabilities) => {
      initialize(capabilities, [SUDOKU]);
    };
  }
}

/** In Restricted Mode, VS Code leaves out the folder's own value of the setting. */
function serverPath(context: vscode.ExtensionContext): string {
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

async function reportFailure(problem: string): Promise<void> {
  const advice = `Set ${PATH_SETTING} to a sudoku-lsp binary, or clear it to use the one inside the extension.`;
  if (await vscode.window.showErrorMessage(`${problem} ${advice}`, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
  }
}
