// A hint's words, in the panel below the editor. There they wrap, stay while the cursor moves, and neither cover
// a board nor push it aside, as a hover, a notification or a widget among the lines would. The page runs no script.
import * as vscode from "vscode";

const VIEW = "sudoku.reasoning";
const NO_HINT = "Run Sudoku: Hint on a board to see the next step here.";
const HEAD = `<!DOCTYPE html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
  p { max-width: 60em; margin: 0.5em 0; font-size: 1.1em; line-height: 1.45; color: var(--vscode-editor-foreground) }
  p + p:last-child { font-style: italic; color: var(--vscode-descriptionForeground) }
</style>`;

export class Reasoning implements vscode.Disposable {
  private view?: vscode.WebviewView;
  private text = NO_HINT;
  /** Set if we have brought the view up. One that the user keeps open is not ours to close. */
  private opening?: Promise<void>;
  private readonly provider = vscode.window.registerWebviewViewProvider(
    VIEW,
    { resolveWebviewView: this.adopt.bind(this) },
    { webviewOptions: { retainContextWhenHidden: true } },
  );

  async show(text: string): Promise<void> {
    this.write(text);
    if (!this.view?.visible) this.opening = open();
    await this.opening;
  }

  async hide(): Promise<void> {
    this.write(NO_HINT);
    if (!this.opening) return;
    await this.opening;
    const hasNewHint = this.text !== NO_HINT;
    if (hasNewHint) return;
    this.opening = undefined;
    // The user may have turned to the terminal since.
    const isCovered = this.view?.visible === false;
    if (!isCovered) await vscode.commands.executeCommand("workbench.action.closePanel");
  }

  dispose(): void {
    this.provider.dispose();
  }

  private adopt(view: vscode.WebviewView): void {
    this.view = view;
    view.webview.options = { localResourceRoots: [] };
    view.onDidDispose(() => (this.view = undefined));
    this.write(this.text);
  }

  private write(text: string): void {
    this.text = text;
    const paragraphs = text.split("\n").map((line) => `<p>${escapeHtml(line)}</p>`);
    if (this.view) this.view.webview.html = HEAD + paragraphs.join("");
  }
}

async function open(): Promise<void> {
  // Until the first hint, the panel has no tab for it.
  await vscode.commands.executeCommand("setContext", "sudoku.hasReasoningView", true);
  await vscode.commands.executeCommand(`${VIEW}.focus`, { preserveFocus: true });
}

function escapeHtml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}
