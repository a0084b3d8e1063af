// Beside a stand-in for a Vim extension, which wants the `type` command and starts later than ours.
import { after, before, test } from "node:test";
import { Workbench, eventually, game } from "./workbench.mjs";

const code = new Workbench();
const puzzle = game("puzzle.sudoku");
const mode = async () => (await code.page.locator('.statusbar-item[id^="test.vim"]').allTextContents()).join("").trim();

const MANIFEST = {
  activationEvents: ["onStartupFinished"],
  capabilities: { untrustedWorkspaces: { supported: true } },
  contributes: { configuration: { properties: { "vim.leader": { type: "string", default: "\\" } } } },
};

async function activate(vscode) {
  await new Promise((resolve) => setTimeout(resolve, 3000));
  const status = vscode.window.createStatusBarItem();
  let isInserting = false;
  vscode.commands.registerCommand("type", async ({ text }) => {
    if (isInserting) return vscode.commands.executeCommand("default:type", { text });
    isInserting = text === "i";
    await vscode.commands.executeCommand("setContext", "vim.mode", isInserting ? "Insert" : "Normal");
    status.text = isInserting ? "Insert" : status.text + text;
  });
  status.text = "Normal:";
  status.show();
}

before(async () => {
  code.extend("vim", MANIFEST, activate);
  code.write("puzzle.sudoku", puzzle);
  await code.open("puzzle.sudoku");
});

after(() => code.close());

test("in Normal mode, digits reach the Vim extension", async () => {
  await eventually(mode, "Normal:");
  await code.click(2, 7);
  await eventually(() => code.cell(), "r1c3");
  await code.type("12j");
  await eventually(mode, "Normal:12j");
  await code.saves("puzzle.sudoku", puzzle);
});

test("in Insert mode, keys act on cells", async () => {
  await code.press("i");
  await eventually(mode, "Insert");
  await code.press("9", "Backspace", "4", "6", "ArrowDown", "Delete", "Enter", "1");
  await code.saves("puzzle.sudoku", puzzle.replace("5 3 . | .", "5 3 4 | 6").replace("1 9 5", "1 . 5").replace(". 9 8", "1 9 8"));
});
