// Pencil mode, in which a digit toggles a mark.
import * as vscode from "vscode";

const TOGGLE = "sudoku.togglePencil";
/** The key has a command of its own: VS Code delays the first use of one in the palette, and digits would overtake it. */
export const PENCIL_COMMANDS = [TOGGLE, "sudoku.pencilKey"];

export class Pencil implements vscode.Disposable {
  isOn = false;
  private readonly status = vscode.window.createStatusBarItem("sudoku.pencil", vscode.StatusBarAlignment.Right, 102);

  constructor() {
    this.status.name = "Sudoku Pencil";
    this.status.command = TOGGLE;
    this.status.tooltip = "In pencil mode, a digit toggles a mark in the cell. Click or press Alt+P to switch.";
    this.set(false);
  }

  toggle(): void {
    this.set(!this.isOn);
  }

  show(isVisible: boolean): void {
    if (isVisible) this.status.show();
    else this.status.hide();
  }

  dispose(): void {
    this.status.dispose();
  }

  private set(isOn: boolean): void {
    this.isOn = isOn;
    this.status.text = `$(edit) Pencil ${isOn ? "on" : "off"}`;
    this.status.backgroundColor = isOn ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
  }
}
