// New puzzles, the preview, links and tints.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { Workbench, eventually, example } from "./workbench.mjs";

const code = new Workbench();
const texts = (selector) => code.webviewTexts(selector);
const count = async (selector) => (await texts(selector))?.length;

/** For each tint on a line, its left edge, its width and its colour. */
function tints(line) {
  return code.editor.evaluate((editor, line) => {
    const lines = [...editor.querySelectorAll(".view-overlays > div")].sort((a, b) => a.offsetTop - b.offsetTop);
    const style = (it) => editor.ownerDocument.defaultView.getComputedStyle(it);
    const boxes = [...(lines[line - 1]?.querySelectorAll('[class*="TextEditorDecorationType"]') ?? [])];
    const tinted = boxes.filter((it) => style(it).outlineStyle === "none").sort((a, b) => a.offsetLeft - b.offsetLeft);
    return tinted.map((it) => [it.offsetLeft, it.offsetWidth, style(it).backgroundColor]);
  }, line);
}

before(async () => {
  code.write("new.sudoku", "");
  await code.open("new.sudoku", { "workbench.colorTheme": "Default Light Modern" });
  // A palette that opens before the extension is there never gets its commands.
  await code.page.locator('.statusbar-item[id$="sudoku.pencil"]').waitFor();
});

after(() => code.close());

test("from an empty file, New Puzzle gives a game, and a typed digit shows in the preview", async () => {
  await code.command("Sudoku: New Puzzle");
  for (const choice of ["hard", "9x9", "classic"]) await code.choose(choice);
  await eventually(async () => /0 of \d+ filled \(\d+ clues, one solution, hard\)/.test(await code.line(3)), true);
  const clues = (await code.line(1)).split(" ").at(-1);
  await code.command("Sudoku: Open Preview to the Side");
  await eventually(() => texts(".clues text"), [...clues.replaceAll(".", "")]);
  assert.equal(await count(".duplicates"), 0);

  // The first clue's own digit would only pass over it.
  const digit = clues.startsWith("7") ? "8" : "7";
  await code.type(digit);
  await eventually(() => texts(".entries text"), [digit]);
  await code.screenshot("preview");

  await code.command("Sudoku: Copy Link");
  await code.pick("A link to play on Sudoku Exchange");
  await eventually(() => code.page.evaluate(() => navigator.clipboard.readText()), `https://sudokuexchange.com/play/?s=${clues.replaceAll(".", "0")}`);
  await code.command("Sudoku: Copy Link");
  await code.pick("A link to SudokuWiki's solver, with the position reached");
  const position = clues.replace(".", digit).replaceAll(".", "0");
  await eventually(() => code.page.evaluate(() => navigator.clipboard.readText()), `https://www.sudokuwiki.org/sudoku.htm?bd=${position}`);
  await code.press("Control+z");
  await eventually(() => texts(".entries text"), []);
});

test("the preview follows the cursor to another board, whose title stays text", async () => {
  const title = "<img src=x onerror=document.write(1)>a & b";
  await code.visit("two.sudoku", `${example("classic.sudoku")}\n${example("6x6.sudoku").replace(/.*/, `# A ${title}`)}`);
  await eventually(() => count(".clues text"), 30);
  await code.press("Control+End");
  await eventually(() => count(".clues text"), 12);
  assert.deepEqual(await texts("svg > text"), [`A ${title}`]);
  assert.equal(await count("img"), 0);
  await code.command("Sudoku: Copy Link");
  await code.pick("A link to play on SudokuPad");
  await eventually(async () => (await code.page.evaluate(() => navigator.clipboard.readText())).slice(0, 30), "https://sudokupad.app/fpuzzles");
});

test("a jigsaw's regions and its map have the same tints, in light and dark", async () => {
  await code.visit("jigsaw.sudoku", example("jigsaw.sudoku").replace("2 . .", "2 2 ."));
  await eventually(() => count(".duplicates"), 1);
  await code.command("Sudoku: Copy Link");
  await code.pick("A link to play on SudokuPad");
  await code.page.locator(".notifications-toasts", { hasText: "This board has duplicates" }).waitFor();
  for (const theme of ["Light", "Dark"]) {
    await code.configure({ "workbench.colorTheme": `Default ${theme} Modern` });
    await code.page.locator(`.monaco-workbench.${theme === "Dark" ? "vs-dark" : "vs"}`).waitFor();
    await eventually(async () => (await tints(3)).length, 3);
    const [a, b, c] = await tints(3);
    assert.ok(a[2] !== b[2] && b[2] !== c[2] && a[1] > c[1] && c[1] > b[1], JSON.stringify([a, b, c]));
    assert.deepEqual((await tints(13)).map((tint) => tint[2]), [a[2], b[2], c[2]]);
    await code.screenshot(`jigsaw-${theme}`);
  }
});

test("a jigsaw without a map gets one to edit, and New Board has one too", async () => {
  await code.visit("bare.sudoku", `# sudoku: jigsaw\n${". . . . . .\n".repeat(5)}1 2 3 4 5 6\n`);
  await eventually(() => code.squiggles("error").count(), 1);
  await code.press("End");
  await code.summon(["Control+Period"], code.page.locator(".action-widget .monaco-list-row.focused", { hasText: "Insert a region map" }));
  await code.press("Enter");
  await eventually(() => code.line(9), "A A A B B B");
  await eventually(async () => (await tints(2)).length, 2);
  await code.press("Control+End", "ArrowUp", "Home");
  await code.type("ef", 100);
  await eventually(() => code.line(14), "E F E F F F");
  await code.press("Backspace", "e");
  await eventually(() => code.line(14), "E E E F F F");
  await code.command("Sudoku: New Board");
  await code.pick("Empty 9x9 jigsaw: spaced rows");
  await eventually(async () => (await tints(17)).length, 3);
  await eventually(() => code.squiggles("error").count(), 0);
});

test("the preview comes back after a reload of the window, and follows the keys again", async () => {
  await code.visit("reload.sudoku", example("6x6.sudoku"));
  await eventually(() => count(".clues text"), 12);
  await code.reload();
  await eventually(() => count(".clues text"), 12);
  await code.visit("after.sudoku", example("classic.sudoku"));
  await eventually(() => count(".clues text"), 30);
});

test("away from a sudoku file, New Puzzle opens a tab with a name, whose puzzles are saved as a page", async () => {
  code.write("medium-6x6-jigsaw.sudoku", "taken");
  await code.visit("notes.txt", "To do");
  await code.command("Sudoku: New Puzzle");
  for (const choice of ["medium", "6x6", "jigsaw"]) await code.choose(choice);
  await code.page.locator(".tab.active", { hasText: "medium-6x6-jigsaw-2.sudoku" }).waitFor();
  await eventually(async () => /one solution, medium/.test(await code.line(4)), true);
  await code.screenshot("new-puzzle");

  await code.command("Sudoku: Save as a Page to Print");
  await code.page.locator(".quick-input-widget", { hasText: "The heading" }).locator("input:visible").fill("Week 1");
  await code.press("Enter");
  for (const choice of ["2 on a sheet", "With answers"]) await code.choose(choice);
  await code.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
  await code.page.locator(".notifications-toasts", { hasText: "Saved medium-6x6-jigsaw-2.html" }).waitFor();
  const page = readFileSync(path.join(code.folder, "medium-6x6-jigsaw-2.html"), "utf8");
  for (const part of [">Week 1</h1>", "boards of-2", "<i>medium, jigsaw</i>", "<h2>Solutions</h2>"]) assert.ok(page.includes(part), part);

  await code.command("Sudoku: New Puzzle");
  for (const choice of ["easy", "4x4", "anti-king"]) await code.choose(choice);
  await code.page.locator(".notifications-toasts", { hasText: "No 4x4 board" }).waitFor();
  await code.press("Control+s");
  const saved = path.join(code.folder, "medium-6x6-jigsaw-2.sudoku");
  await eventually(() => existsSync(saved) && readFileSync(saved, "utf8").startsWith("# sudoku: jigsaw"), true);
});

test("a puzzle that cannot be had leaves no empty tab", async () => {
  await code.visit("plans.txt", "To do");
  await code.command("Sudoku: New Puzzle");
  for (const choice of ["hard", "4x4", "classic"]) await code.choose(choice);
  await code.page.locator(".notifications-toasts", { hasText: "Every 4x4 puzzle" }).waitFor();
  await code.page.locator(".tab", { hasText: "hard-4x4" }).waitFor({ state: "detached" });
});
