// Beside stand-ins for a Vim extension, which want the `type` command and start later than ours.
import { after, before, describe, test } from "node:test";
import { Workbench, eventually, game } from "./workbench.mjs";

const puzzle = game("puzzle.sudoku");
const SIGNS = {
  "known by its settings": { contributes: { configuration: { properties: { "vim.leader": { default: "," } } } } },
  "known only as a keymap": { categories: ["Keymaps"] },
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
  await vscode.commands.executeCommand("setContext", "vim.active", true);
  status.text = "Normal:";
  status.show();
}

for (const [name, sign] of Object.entries(SIGNS)) {
  describe(`a Vim extension that is ${name}`, () => {
    const code = new Workbench();
    const mode = async () => (await code.page.locator('.statusbar-item[id^="test.vim"]').allTextContents()).join("").trim();

    before(async () => {
      const capabilities = { untrustedWorkspaces: { supported: true } };
      code.extend("vim", { activationEvents: ["onStartupFinished"], capabilities, ...sign }, activate);
      code.write("puzzle.sudoku", puzzle);
      await code.open("puzzle.sudoku");
    });

    after(() => code.close());

    test("gets the digits in Normal mode", async () => {
      await eventually(mode, "Normal:");
      await code.click(2, 7);
      await eventually(() => code.cell(), "r1c3");
      await code.type("12j");
      await eventually(mode, "Normal:12j");
      await code.saves("puzzle.sudoku", puzzle);
    });

    test("leaves the cells and the frame to us in Insert mode", async () => {
      await code.press("i");
      await eventually(mode, "Insert");
      await code.press("9", "Backspace", "4", "6", "ArrowDown", "Delete", "Enter", "1", "ArrowUp", "ArrowUp");
      await eventually(() => code.cell(), "r1c2");
      await code.press("ArrowUp");
      await eventually(() => code.cell(), "");
      await code.press("4", "Backspace", "ArrowDown", "2");
      // A save does not wait for keys that another extension holds.
      await eventually(async () => (await code.line(2)).slice(0, 9), "| 5 2 4 |");
      await code.saves("puzzle.sudoku", puzzle.replace("5 3 . | .", "5 2 4 | 6").replace("1 9 5", "1 . 5").replace(". 9 8", "1 9 8"));
    });

    test("lets no other character shift a row or change the clues, and still writes a note", async () => {
      const started = `${game("halfway.sudoku").split("\n")[0]}\n${puzzle}`;
      await code.visit("game.sudoku", started);
      await code.click(1, 20);
      await code.type("a,|9 ", 100);
      await code.click(3, 7);
      await eventually(() => code.cell(), "r1c3");
      await code.type("4 | 6,q8", 100);
      await code.type("||,,");
      await eventually(() => code.cell(), "r1c7");
      await code.press("End", "Space", "Shift+Digit3");
      await eventually(async () => (await code.line(3)).includes("| #"), true);
      await code.type(" so far", 100);
      const row = "| 5 3 4 | 6 7 8 | . . . | # so far";
      await eventually(async () => (await code.line(3)).slice(0, row.length), row);
      await code.saves("game.sudoku", started.replace("| 5 3 . | . 7 . | . . . |", row));
    });
  });
}
