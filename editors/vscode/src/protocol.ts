// The server's requests beyond LSP. docs/editors.md lists them.
import type { TextEditor } from "vscode";
import * as lsp from "vscode-languageclient/node";

export interface KeysParams {
  textDocument: lsp.VersionedTextDocumentIdentifier;
  position: lsp.Position;
  /** Each is a character or a key's name. */
  keys: string[];
  state?: string;
  pencil?: boolean;
}

export interface KeysResult {
  edit: lsp.TextEdit | null;
  cursor: lsp.Position;
  message?: string;
  state: string;
  plain: boolean;
}

export interface HintParams extends lsp.TextDocumentPositionParams {
  /** That of the last result, for as long as its hint is shown. */
  state?: string;
}

export interface HintResult {
  /** Plain text, with a line for each step. */
  message: string;
  /** In the text after the edit. */
  cursor: lsp.Position | null;
  cell: lsp.Range | null;
  /** The other cells that the reasoning uses. */
  evidence: lsp.Range[];
  edit: lsp.TextEdit | null;
  state: string | null;
}

export interface Cell {
  name: string;
  range: lsp.Range;
  /** Present where keys are plain text all the same. */
  plain?: true;
}

export interface Tint {
  /** `#rrggbbaa`. */
  color: string;
  ranges: lsp.Range[];
}

export interface Picture {
  name: string;
  svg: string;
  links: { label: string; url: string; warning?: string }[];
  /** Why there are no links. */
  message?: string;
}

interface TintsParams {
  textDocument: lsp.TextDocumentIdentifier;
  range: lsp.Range;
}

export interface PuzzleKind {
  difficulty: string;
  size: number;
  rules: string[];
}

interface PageParams {
  textDocument: lsp.TextDocumentIdentifier;
  title: string;
  perPage: number | undefined;
  solutions: boolean;
}

interface Page {
  html: string;
  warnings: string[];
}

type Boards = lsp.CompletionItem[] | null;

export const keysRequest = new lsp.RequestType<KeysParams, KeysResult | null, void>("sudoku/keys");
export const hintRequest = new lsp.RequestType<HintParams, HintResult | null, void>("sudoku/hint");
export const cellRequest = new lsp.RequestType<lsp.TextDocumentPositionParams, Cell | null, void>("sudoku/cell");
export const isIncludedRequest = new lsp.RequestType<lsp.TextDocumentIdentifier, boolean, void>("sudoku/isIncluded");
export const emptyBoardsRequest = new lsp.RequestType<lsp.TextDocumentPositionParams, Boards, void>("sudoku/emptyBoards");
export const newPuzzlesRequest = new lsp.RequestType<lsp.TextDocumentPositionParams & PuzzleKind, Boards, void>("sudoku/newPuzzles");
export const pageRequest = new lsp.RequestType<PageParams, Page | null, void>("sudoku/page");
export const pictureRequest = new lsp.RequestType<lsp.TextDocumentPositionParams, Picture | null, void>("sudoku/picture");
export const tintsRequest = new lsp.RequestType<TintsParams, Tint[] | null, void>("sudoku/tints");

/** The parameters of a request about the place of an editor's cursor. */
export function atCursor(client: lsp.LanguageClient, { document, selection }: TextEditor): lsp.TextDocumentPositionParams {
  return client.code2ProtocolConverter.asTextDocumentPositionParams(document, selection.active);
}
