// The language client: which documents it serves, and what it tells the server about itself.
import * as vscode from "vscode";
import { LanguageClient, type Middleware, type StaticFeature } from "vscode-languageclient/node";

export const MARKDOWN_SETTING = "sudoku.markdown";
const SUDOKU = { language: "sudoku" };

const OWN_CAPABILITIES: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = {
      // A hover need not repeat the diagnostic above it.
      sudokuDiagnosticsInHover: true,
      // Digits need not show their regions.
      sudokuTints: true,
      // The action and the lens for a hint may name our command.
      sudokuHint: true,
    };
  },
  initialize: () => undefined,
  getState: () => ({ kind: "static" }),
  clear: () => undefined,
};

export function createClient(command: string, outputChannel: vscode.LogOutputChannel, middleware: Middleware): LanguageClient {
  const checksMarkdown = vscode.workspace.getConfiguration().get(MARKDOWN_SETTING) !== false;
  const client = new LanguageClient(
    "sudoku",
    "Sudoku",
    { command, args: ["--stdio"] },
    {
      documentSelector: [SUDOKU, ...(checksMarkdown ? [{ language: "markdown" }] : [])],
      initializationOptions: (): unknown => vscode.workspace.getConfiguration().get("sudoku"),
      outputChannel,
      middleware,
    },
  );
  keepOutOfMarkdown(client);
  client.registerFeature(OWN_CAPABILITIES);
  return client;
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
