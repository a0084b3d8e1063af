// The server's two requests beyond LSP. docs/keys.md describes them.
import * as lsp from "vscode-languageclient/node";

/** A character, a line end with its indentation, a key's name, or where the cursor jumped to. */
export type Key = string | lsp.Position;

export interface KeysParams {
  textDocument: lsp.VersionedTextDocumentIdentifier;
  position: lsp.Position;
  keys: Key[];
  state: string;
  undo: lsp.TextEdit[];
}

export interface KeysResult {
  /** As the request has `undo`, its new text holds the cursor. */
  edit: lsp.TextEdit;
  cursor: lsp.Position;
  state: string;
}

export interface Cell {
  name: string;
  range: lsp.Range;
}

export const keysRequest = new lsp.RequestType<KeysParams, KeysResult | null, void>("sudoku/keys");
export const cellRequest = new lsp.RequestType<lsp.TextDocumentPositionParams, Cell | null, void>("sudoku/cell");

/** Gives the client, if there is one. */
export type ClientSource = () => lsp.LanguageClient | undefined;

/** Whether the server is up and has these requests. An older one has only on-type formatting. */
export function hasKeys(client: lsp.LanguageClient | undefined): client is lsp.LanguageClient {
  const experimental = client?.initializeResult?.capabilities.experimental as { sudokuKeys?: unknown } | undefined;
  return client?.isRunning() === true && experimental?.sudokuKeys === true;
}
