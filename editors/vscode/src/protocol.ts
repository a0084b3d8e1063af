// The server's requests beyond LSP. docs/keys.md and docs/editors.md describe them.
import type { TextEditor } from "vscode";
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

export interface Tint {
  /** `#rrggbbaa`. */
  color: string;
  ranges: lsp.Range[];
}

export interface Picture {
  name: string;
  svg: string;
  links: { label: string; url: string }[];
  /** Why there are no links. */
  message?: string;
}

interface TintsParams {
  textDocument: lsp.TextDocumentIdentifier;
  range: lsp.Range;
}

export type BoardsRequest = lsp.RequestType<lsp.TextDocumentPositionParams, lsp.CompletionItem[] | null, void>;

export const keysRequest = new lsp.RequestType<KeysParams, KeysResult | null, void>("sudoku/keys");
export const cellRequest = new lsp.RequestType<lsp.TextDocumentPositionParams, Cell | null, void>("sudoku/cell");
export const isIncludedRequest = new lsp.RequestType<lsp.TextDocumentIdentifier, boolean, void>("sudoku/isIncluded");
export const emptyBoardsRequest: BoardsRequest = new lsp.RequestType("sudoku/emptyBoards");
export const newPuzzlesRequest: BoardsRequest = new lsp.RequestType("sudoku/newPuzzles");
export const pictureRequest = new lsp.RequestType<lsp.TextDocumentPositionParams, Picture | null, void>("sudoku/picture");
export const tintsRequest = new lsp.RequestType<TintsParams, Tint[] | null, void>("sudoku/tints");

/** The parameters of a request about the place of an editor's cursor. */
export function atCursor(client: lsp.LanguageClient, { document, selection }: TextEditor): lsp.TextDocumentPositionParams {
  return client.code2ProtocolConverter.asTextDocumentPositionParams(document, selection.active);
}

/** Gives the client, if there is one. */
export type ClientSource = () => lsp.LanguageClient | undefined;

/** Whether the server is up and has the requests for keys. An older one has only on-type formatting. */
export function hasKeys(client: lsp.LanguageClient | undefined): client is lsp.LanguageClient {
  const experimental = client?.initializeResult?.capabilities.experimental as { sudokuKeys?: unknown } | undefined;
  return client?.isRunning() === true && experimental?.sudokuKeys === true;
}
