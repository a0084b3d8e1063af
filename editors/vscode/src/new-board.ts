// New Board and New Puzzle. The server makes the board, and says where it goes.
import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient/node";
import { folderForNewFiles, isEditable } from "./documents";
import { type PuzzleKind, atCursor, emptyBoardsRequest, newPuzzlesRequest } from "./protocol";

const DIFFICULTIES = ["easy", "medium", "hard", "diabolical"];
/** The likeliest first. A prime size has no boxes to start from. */
const SIZES = [9, 4, 6, 8, 10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25];
const CLASSIC = "classic";
const RULES = [
  { label: CLASSIC, description: "Rows, columns and boxes, and any rules that are set for this file" },
  { label: "jigsaw", description: "Regions instead of boxes" },
  { label: "diagonal", description: "The two long diagonals, too" },
  { label: "windoku", description: "Windows between the boxes, too" },
  { label: "disjoint", description: "The cells with the same place in their boxes, too" },
  { label: "anti-knight", description: "Cells a knight's move apart differ" },
  { label: "anti-king", description: "Cells a king's move apart differ" },
];

export async function newBoard(client: lsp.LanguageClient): Promise<void> {
  const editor = activeSudoku() ?? (await openTab("board"));
  const boards = (await client.sendRequest(emptyBoardsRequest, atCursor(client, editor))) ?? [];
  const choices = boards.map((board) => ({ label: board.label, board }));
  const choice = await vscode.window.showQuickPick(choices, { placeHolder: "Choose a size and a layout" });
  if (choice) await insert(client, editor, choice.board);
}

export async function newPuzzle(client: lsp.LanguageClient): Promise<void> {
  const kind = await chooseKind();
  if (!kind) return;
  const { difficulty, size, rules } = kind;
  const open = activeSudoku();
  const editor = open ?? (await openTab([difficulty, sizeName(size), ...rules].join("-")));
  const { version } = editor.document;
  try {
    const progress = { location: vscode.ProgressLocation.Window, title: "Making a puzzle" };
    const request = (): Promise<lsp.CompletionItem[] | null> => client.sendRequest(newPuzzlesRequest, { ...atCursor(client, editor), ...kind });
    const puzzle = (await vscode.window.withProgress(progress, request))?.[0];
    // A large one takes seconds, and its edit is for the text as it was.
    if (editor.document.version !== version) void vscode.window.showWarningMessage("The document has changed, so no puzzle was inserted");
    else if (puzzle) await insert(client, editor, puzzle);
  } catch (error) {
    void vscode.window.showWarningMessage((error as Error).message);
    const isUnused = !open && vscode.window.activeTextEditor === editor && editor.document.getText() === "";
    if (isUnused) await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
  }
}

async function chooseKind(): Promise<PuzzleKind | undefined> {
  const difficulty = await vscode.window.showQuickPick(DIFFICULTIES, { placeHolder: "Choose a difficulty" });
  if (difficulty === undefined) return undefined;
  const sizes = SIZES.map((size) => ({ label: sizeName(size), size }));
  const size = (await vscode.window.showQuickPick(sizes, { placeHolder: "Choose a size" }))?.size;
  if (size === undefined) return undefined;
  const rule = (await vscode.window.showQuickPick(RULES, { placeHolder: "Choose the rules" }))?.label;
  if (rule === undefined) return undefined;
  return { difficulty, size, rules: rule === CLASSIC ? [] : [rule] };
}

function sizeName(size: number): string {
  return [size, size].join("x");
}

function activeSudoku(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor?.document.languageId === "sudoku" && isEditable(editor.document.uri) ? editor : undefined;
}

/** An unsaved file in the workspace, with a name that no file and no tab has yet. */
async function openTab(stem: string): Promise<vscode.TextEditor> {
  const folder = folderForNewFiles();
  for (let number = 1; ; number++) {
    const file = vscode.Uri.joinPath(folder, `${stem}${number > 1 ? `-${String(number)}` : ""}.sudoku`);
    const isOpen = vscode.workspace.textDocuments.some(({ uri }) => uri.path === file.path);
    const exists = await vscode.workspace.fs.stat(file).then(Boolean, () => false);
    if (!isOpen && !exists) return vscode.window.showTextDocument(file.with({ scheme: "untitled" }), { preview: false });
  }
}

async function insert(client: lsp.LanguageClient, editor: vscode.TextEditor, board: lsp.CompletionItem): Promise<void> {
  const { newText, range } = board.textEdit as lsp.TextEdit;
  await editor.insertSnippet(new vscode.SnippetString(newText), client.protocol2CodeConverter.asRange(range));
}
