// A game with known clues, over two runs of the editor.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Workbench, eventually, game } from "./workbench.mjs";

const code = new Workbench();
const [puzzle, halfway] = [game("puzzle.sudoku"), game("halfway.sudoku")];
const comment = halfway.split("\n")[0];
const digits = (text) => text.replace(/^(?!\|).*\n/gm, "").replace(/[^\d.]/g, "");
const cell = () => code.cell();
const status = () => code.page.locator(".statusbar").innerText();

after(() => code.close());

test("a game is begun with locked clues, pencil marks and a wrong entry", async () => {
  code.write("game.sudoku", puzzle);
  await code.open("game.sudoku", { "workbench.colorTheme": "Default Light Modern" });
  await code.lens("Start solving").click();
  await eventually(() => code.line(1), comment);
  await code.lens("Unlock the clues").waitFor();

  await eventually(cell, "r1c3");
  await code.press("ArrowLeft", "ArrowLeft");
  await code.type("9");
  await eventually(async () => (await status()).includes("r1c1 is a clue"), true);
  await code.type("16");
  await code.press("ArrowDown", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Alt+p");
  await code.type("2747");
  await eventually(async () => (await status()).includes("Pencil on"), true);
  await code.press("ArrowLeft", "7", "3", "Alt+p", "ArrowDown", "ArrowRight", "ArrowRight", "3", "ArrowUp", "ArrowLeft");
  await code.press("ArrowLeft", "ArrowLeft", "Alt+p", "3", "Alt+p");
  await code.saves("game.sudoku", halfway);
});

test("the next day a hint shows the wrong entry, the first action clears it, and the game is finished", async () => {
  await code.quit();
  await code.open("game.sudoku", { "workbench.colorTheme": "Default Dark Modern" });
  await code.click(13, 3);
  await eventually(cell, "r9c1");
  await code.command("Sudoku: Hint");
  await eventually(async () => /entry 1 at r1c3 is wrong/.test(await code.webviewTexts("p")), true);
  await eventually(cell, "r1c3");
  assert.equal(await code.squiggles("error").count(), 0);
  await code.dismissHint();

  await code.summon(["Control+."], code.page.locator(".action-widget", { hasText: "Clear r1c3 (wrong entry)" }));
  await code.press("Enter");
  await eventually(async () => (await code.line(3)).includes("2 of 51 filled"), true);
  await eventually(cell, "r1c3");
  const entries = [...digits(game("solved.sudoku"))].filter((_, at) => digits(puzzle)[at] === ".");
  await code.type(entries.join(""));
  await code.saves("game.sudoku", `${comment}\n${game("solved.sudoku").replace(/^(?![+|]).*\n/gm, "")}`);
  await eventually(async () => /solved.*easy/.test(await code.line(3)), true);

  await code.command("Sudoku: Start over");
  await eventually(async () => (await code.line(3)).includes("0 of 51 filled"), true);
  await code.command("Sudoku: Unlock the clues");
  await code.lens("Start solving").waitFor();
  await code.saves("game.sudoku", puzzle);
  await code.command("Sudoku: Start solving");
  await eventually(() => code.line(1), comment);
});

const STARTS = {
  lens: () => code.lens("Start solving").click(),
  async palette() {
    await code.summon(["F1"], code.page.locator(".quick-input-widget input:visible").first());
    await code.type("Sudoku: Start solving");
    await code.page.locator(".quick-input-list .monaco-list-row.focused", { hasText: "Sudoku: Start solving" }).waitFor();
    await code.press("Enter");
  },
  async menu() {
    await code.summon(["Control+."], code.page.locator(".action-widget", { hasText: "Start solving" }));
    await code.press("ArrowDown");
    await code.page.locator(".action-widget .monaco-list-row.focused", { hasText: "Start solving" }).waitFor();
    await code.press("Enter");
  },
};

for (const [way, start] of Object.entries(STARTS)) {
  test(`straight after Start solving from the ${way}, the first row can be typed as it reads`, async () => {
    await code.visit(`${way}.sudoku`, puzzle);
    await code.click(12, 3);
    await eventually(cell, "r9c1");
    await start();
    await code.type("534678912");
    await code.saves(`${way}.sudoku`, `${comment}\n${puzzle.replace("5 3 . | . 7 . | . . .", "5 3 4 | 6 7 8 | 9 1 2")}`);
  });
}

test("keys change neither the clues comment nor the frame, and # at a row's end starts a note", async () => {
  const text = `Title\n${puzzle}Note\n\n${comment}\n${puzzle}`;
  await code.visit("guards.sudoku", text);
  await code.click(19, 7);
  await eventually(cell, "r1c3");
  await code.press("ArrowUp", "9", "Backspace", "Control+Home", "End", "Delete", "Delete");
  await code.click(15, 1);
  await code.press("Backspace", "Backspace");
  await code.click(3, 3);
  await code.press("End");
  await code.type("#1 maybe 4");
  await code.saves("guards.sudoku", text.replace(". 7 . | . . . |", ". 7 . | . . . | #1 maybe 4"));
});

test("the marks that an entry took come back when it goes", async () => {
  const row = async () => (await code.line(4)).replace(/ +/g, " ").slice(0, 13);
  await code.visit("marks.sudoku", `${comment}\n${puzzle}`);
  await code.click(4, 5);
  await eventually(cell, "r2c2");
  await code.press("Alt+p", "2", "4", "7", "ArrowRight", "2", "4", "7", "Alt+p", "ArrowUp", "2");
  await eventually(row, "| 6 47 47 | 1");
  await code.press("ArrowLeft", "Delete", "4");
  await eventually(row, "| 6 27 27 | 1");
});
