// New puzzles, the preview, links and tints.
import assert from "node:assert/strict";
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
  await code.pick("New puzzle: hard");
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
  await code.page.locator(".notifications-toasts", { hasText: "only a classic 9x9 board, and this one is 6x6" }).waitFor();
});

test("a jigsaw's regions and its map have the same tints, in light and dark", async () => {
  await code.visit("jigsaw.sudoku", example("jigsaw.sudoku").replace("2 . .", "2 2 ."));
  await eventually(() => count(".duplicates"), 1);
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
