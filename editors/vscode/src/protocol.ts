// The server's requests beyond LSP. docs/keys.md and docs/editors.md describe them.
import * as lsp from "vscode-languageclient/node";

export interface KeysParams {
  textDocument: lsp.VersionedTextDocumentIdentifier;
  position: lsp.Position;
  /** A character, a key's name, or a place for the cursor. */
  keys: (string | lsp.Position)[];
  state?: string;
  pencil?: boolean;
}

export interface KeysResult {
  edit: lsp.TextEdit | null;
  cursor: lsp.Position;
  message?: string;
  state: string;
  plain?: boolean;
}

export interface Cell {
  name: string;
  range: lsp.Range;
  plain?: boolean;
}

export const keysRequest = new lsp.RequestType<KeysParams, KeysResult | null, void>("sudoku/keys");
export const cellRequest = new lsp.RequestType<lsp.TextDocumentPositionParams, Cell | null, void>("sudoku/cell");
export const isIncludedRequest = new lsp.RequestType<lsp.TextDocumentIdentifier, boolean, void>("sudoku/isIncluded");

/** Gives the client, if there is one. */
export type ClientSource = () => lsp.LanguageClient | undefined;

/** Whether the server is up and has the requests for keys. An older one has only on-type formatting. */
export function hasKeys(client: lsp.LanguageClient | undefined): client is lsp.LanguageClient {
  const experimental = client?.initializeResult?.capabilities.experimental as { sudokuKeys?: unknown } | undefined;
  return client?.isRunning() === true && experimental?.sudokuKeys === true;
}
