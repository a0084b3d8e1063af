// Where we step in between the language client and the editor.
import * as vscode from "vscode";
import type { Middleware, Position } from "vscode-languageclient/node";
import { GO_TO, PERFORM, perform, performAsLens } from "./actions";
import type { Boards } from "./boards";
import { isEditable, moveCursor } from "./documents";
import type { Server } from "./server";

export function middleware(server: Server, boards: Boards): Middleware {
  return {
    handleDiagnostics(uri, diagnostics, next) {
      next(uri, isEditable(uri) ? diagnostics : []);
    },
    async provideCodeActions(document, range, context, token, next) {
      const actions = await next(document, range, context, token);
      for (const action of actions ?? []) {
        if (action instanceof vscode.CodeAction) performAsLens(action, document.uri, range.start);
      }
      return actions;
    },
    // The server would answer these before it has the editor do anything, so keys could not wait for them.
    executeCommand(command, args, next) {
      if (command !== PERFORM && command !== GO_TO) return next(command, args) as unknown;
      const [, position, kind] = args as [string, Position, string?];
      return boards.inTurn(async (editor) => {
        // For a lens too: a click leaves the cursor where it was, perhaps on another board.
        moveCursor(editor, position);
        const client = await server.ready();
        if (client && kind !== undefined) await perform(client, editor, kind);
      });
    },
    // That is the way of clients without `sudoku/keys`.
    provideOnTypeFormattingEdits: () => [],
  };
}
