// Pencil mode, in which a digit toggles a mark. Its key waits in the queue with the others.
import * as vscode from "vscode";

const TOGGLE = "sudoku.togglePencil";

export class Pencil implements vscode.Disposable {
  isOn = false;
  private readonly status = vscode.window.createStatusBarItem("sudoku.pencil", vscode.StatusBarAlignment.Right, 102);
  private readonly command = vscode.commands.registerCommand(TOGGLE, () => {
    this.set(!this.isOn);
  });

  constructor() {
    this.status.name = "Sudoku Pencil";
    this.status.command = TOGGLE;
    this.status.tooltip = "In pencil mode, a digit toggles a mark in the cell. Click or press Alt+P to switch.";
    this.set(false);
  }

  show(isVisible: boolean): void {
    if (isVisible) this.status.show();
    else this.status.hide();
  }

  dispose(): void {
    vscode.Disposable.from(this.status, this.command).dispose();
  }

  private set(isOn: boolean): void {
    this.isOn = isOn;
    this.status.text = `$(edit) Pencil ${isOn ? "on" : "off"}`;
    this.status.backgroundColor = isOn ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
  }
}
