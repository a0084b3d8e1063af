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

/** The weight of the first span that is just `text`, and its contrast with the background. */
function looks(text) {
  return code.editor.evaluate((editor, text) => {
    const style = (element) => editor.ownerDocument.defaultView.getComputedStyle(element);
    const light = (colour) => colour.match(/\d+/g).slice(0, 3).reduce((sum, it, at) => sum + [0.21, 0.72, 0.07][at] * it, 0);
    const spans = [...editor.querySelectorAll(".view-line span span")];
    const { fontWeight, color } = style(spans.find((span) => span.textContent.trim() === text));
    return { isBold: Number(fontWeight) > 400, color, contrast: Math.abs(light(color) - light(style(editor).backgroundColor)) };
  }, text);
}

async function checkLooks(theme) {
  await eventually(async () => (await looks("5")).isBold, true);
  const [clue, entry, marks] = [await looks("5"), await looks("1"), await looks("24")];
  assert.ok(!entry.isBold && !marks.isBold && entry.color !== clue.color && entry.color !== marks.color);
  assert.ok(marks.contrast < Math.min(clue.contrast, entry.contrast), JSON.stringify({ clue, entry, marks }));
  await code.screenshot(theme);
}

test("a game is begun with locked clues, pencil marks and a wrong entry", async () => {
  code.write("game.sudoku", puzzle);
  await code.open("game.sudoku", { "workbench.colorTheme": "Default Light Modern" });
  await code.lens("Start solving").click();
  await eventually(() => code.line(1), comment);
  await code.lens("Unlock the clues").waitFor();

  await eventually(cell, "r1c1");
  await code.type("9");
  await eventually(async () => (await status()).includes("r1c1 is a clue"), true);
  await code.type("16");
  await code.press("ArrowDown", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Alt+p");
  await code.type("2747");
  await eventually(async () => (await status()).includes("Pencil on"), true);
  await code.press("ArrowLeft", "7", "3", "Alt+p", "ArrowDown", "ArrowRight", "ArrowRight", "3", "ArrowUp", "ArrowLeft");
  await code.press("ArrowLeft", "ArrowLeft", "Alt+p", "3", "Alt+p");
  await code.saves("game.sudoku", halfway);
  await checkLooks("light");
});

test("the next day a hint shows the wrong entry, the first action clears it, and the game is finished", async () => {
  await code.quit();
  await code.open("game.sudoku", { "workbench.colorTheme": "Default Dark Modern" });
  await code.click(13, 3);
  await eventually(cell, "r9c1");
  await code.command("Sudoku: Hint");
  await code.page.locator(".notifications-toasts", { hasText: "your entry 1 at r1c3 is wrong" }).waitFor();
  await eventually(cell, "r1c3");
  await checkLooks("dark");
  assert.equal(await code.squiggles("error").count(), 0);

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
});
