import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { Workbench, eventually, example } from "./workbench.mjs";

const code = new Workbench();
const trace = path.join(code.home, "the-folder-ran-its-binary");
const row = (line) => async () => (await code.line(line)).slice(0, 25);
const firstRow = row(3);
const cell = () => code.cell();
const classic = example("classic.sudoku");
const board = classic.slice(classic.indexOf("+")).trim();
const rows = board.replace(/[^\d.\n]/g, "").split("\n").filter(Boolean);
const errors = () => code.squiggles("error").count();

async function hoverWithLinkInView() {
  const hover = code.page.locator(".monaco-hover:visible", { hasText: "The 8 at r1c1 repeats." });
  const link = hover.getByRole("button", { name: "Quick Fix" });
  // A hover that opens while the editor is still settling can close again before its link has come.
  await code.summon(["Control+k", "Control+i"], link);
  const content = hover.locator(".monaco-hover-content");
  await eventually(() => content.evaluate((box) => box.scrollHeight <= box.clientHeight + 1), true);
  // Measured in one step, since the hover moves with its board when the lens arrives.
  const room = (link) => link.closest(".monaco-hover").getBoundingClientRect().bottom - link.getBoundingClientRect().bottom;
  assert.ok((await link.evaluate(room)) >= 0);
  const text = await hover.textContent();
  await code.press("Escape");
  return text;
}

before(async () => {
  code.write("classic.sudoku", classic);
  const planted = code.write("planted-server", `#!/bin/sh\ntouch ${trace}\n`, 0o755);
  code.write(".vscode/settings.json", JSON.stringify({ "sudoku.server.path": planted }));
  await code.open("classic.sudoku");
});

after(() => code.close());

test("in Restricted Mode the bundled server runs, and not the folder's", async () => {
  await code.page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor();
  await eventually(async () => (await code.line(3)).includes("30 digits, one solution, easy"), true);
  assert.equal(existsSync(trace), false);
});

test("a digit types over a cell, and each copy is underlined", async () => {
  await code.goTo(3, 3);
  await eventually(cell, "r1c1");
  await code.press("8");
  await eventually(firstRow, "| 8 3 . | . 7 . | . . . |");
  await eventually(errors, 3);
});

test("the hover explains the clash, and its Quick Fix link shows without scrolling", async () => {
  await code.goTo(3, 3);
  assert.match(await hoverWithLinkInView(), /Duplicate 8: also at r4c1 \(column 1\) and r3c3 \(box 1\)/);
});

test("the first quick fix restores the clue", async () => {
  await code.goTo(3, 3);
  const first = code.page.locator(".action-widget .monaco-list-row.focused", { hasText: "Change r1c1 to 5" });
  await code.summon(["Control+Period"], first);
  await code.press("Enter");
  await eventually(firstRow, "| 5 3 . | . 7 . | . . . |");
  await eventually(errors, 0);
});

test("on a sound board the first action is the hint, which the key takes up", async () => {
  await code.goTo(3, 3);
  await code.summon(["Control+Period"], code.page.locator(".action-widget .monaco-list-row.focused", { hasText: "Hint" }));
  await code.press("Enter", "Alt+n");
  await eventually(async () => (await code.line(3)).includes("31 digits, one solution"), true);
  await code.press("Control+z");
  await eventually(async () => (await code.line(3)).includes("30 digits, one solution"), true);
});

test("a row can be typed straight through, across a border", async () => {
  await code.goTo(3, 7);
  await code.press("1");
  await eventually(firstRow, "| 5 3 1 | . 7 . | . . . |");
  await code.press("6");
  await eventually(firstRow, "| 5 3 1 | 6 7 . | . . . |");
});

test("a setting applies without a restart", async () => {
  await eventually(async () => (await code.line(3)).includes("no solution"), true);
  assert.equal(await code.squiggles("warning").count(), 0);
  await code.configure({ "sudoku.require": "solvable", "sudoku.showStatus": false });
  await eventually(async () => (await code.squiggles("warning").count()) > 0, true);
  await eventually(() => code.line(3), "| 5 3 1 | 6 7 . | . . . |");
});

test("a missing server is named with its setting, and keys work as usual", async () => {
  code.configureMachine({ "sudoku.server.path": "/nowhere/sudoku-lsp" });
  const message = code.page.locator(".notification-list-item", { hasText: "not found at /nowhere/sudoku-lsp" });
  assert.match(await message.first().textContent(), /sudoku\.server\.path/);
  assert.equal(await code.page.locator(".notification-list-item", { hasText: "failed" }).count(), 0);
  await eventually(() => code.squiggles("warning").count(), 0);
  await code.goTo(3, 3);
  await code.press("1", "2", "Backspace");
  await eventually(firstRow, "| 15 3 1 | 6 7 . | . . . ");
  await code.press("Backspace");
  code.configureMachine({});
  await eventually(async () => (await code.squiggles("warning").count()) > 0, true);
  await code.configure({});
});

test("from an empty file, completion and one stream of keys with Enter give the puzzle", async () => {
  await code.visit("first.sudoku", "");
  const help = () => code.editor.evaluate((editor) => [...editor.querySelectorAll(".view-line span")].map((span) => editor.ownerDocument.defaultView.getComputedStyle(span, "::after").content).join());
  await eventually(async () => (await help()).includes("Ctrl+Space for an empty board"), true);
  await code.summon(["Control+Space"], code.page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "Empty 9x9" }));
  await code.press("Enter");
  await eventually(cell, "r1c1");
  await code.type(rows.join("\n"));
  await code.saves("first.sudoku", board);
});

test("New Board and one stream of keys without Enter give the puzzle", async () => {
  await code.visit("second.sudoku", "");
  await code.command("Sudoku: New Board");
  await code.pick("Empty 9x9 board: a grid with borders");
  await eventually(cell, "r1c1");
  await code.type(rows.join(""), 25);
  await code.saves("second.sudoku", board);
});

test("after a click on either half of a cell, Backspace, Delete and undo take a mistake back", async () => {
  const [right, wrong] = ["| 5 3 . | . 7 . | . . . |", "| 5 3 . | 9 7 . | . . . |"];
  for (const across of [0.2, 0.8]) {
    for (const back of ["Backspace", "Delete", "Control+z"]) {
      await code.click(4, 3);
      await eventually(cell, "r3c1");
      await code.click(2, 11, across);
      await eventually(cell, "r1c4");
      await code.press("9");
      await eventually(row(2), wrong);
      await eventually(cell, "r1c5");
      if (back === "Delete") await code.press("ArrowLeft");
      await code.press(back);
      await eventually(row(2), right);
    }
  }
  await code.press("Control+y");
  await eventually(row(2), wrong);
  await code.press("Control+z");
  await code.saves("second.sudoku", board);
});

test("Enter keeps the frame, and after the last row starts a line below it", async () => {
  await code.click(2, 24);
  await code.press("Enter");
  await eventually(cell, "r2c1");
  await code.click(12, 7);
  await code.press("Enter");
  await code.type("# 12");
  await code.saves("second.sudoku", `${board}\n# 12`);
});

test("cancelling New Board changes nothing, and choosing one puts it below the last", async () => {
  await code.visit("third.sudoku", board);
  await code.command("Sudoku: New Board");
  await code.page.locator(".quick-input-list", { hasText: "Empty 9x9" }).waitFor();
  await code.press("Escape");
  await code.command("Sudoku: New Board");
  await code.page.locator(".quick-input-list", { hasText: "Empty 9x9" }).waitFor();
  assert.equal(await code.editor.locator(".view-line").count(), 13);
  await code.pick("Empty 9x9 board: a grid with borders");
  await code.saves("third.sudoku", `${board}\n\n${board.replace(/\d/g, ".")}`);
});

test("on a one-line board too, the hover's Quick Fix link shows without scrolling", async () => {
  await code.visit("line.sudoku", `8${rows.join("").slice(1)}`);
  await eventually(errors, 3);
  assert.match(await hoverWithLinkInView(), /r4\s\[8\]/);
});

test("a burst of digits, separators, Backspace, Enter and arrows loses nothing", async () => {
  await code.visit("burst.sudoku", classic);
  await code.goTo(3, 3);
  await eventually(cell, "r1c1");
  const keys = ["1", "Space", "2", "9", "Backspace", "4", "|", "Enter", "7", "Delete", "ArrowRight", "3", "Enter", "2"];
  await Promise.all(keys.map((key) => code.press(key)));
  await code.saves("burst.sudoku", classic.replace("5 3 .", "1 2 4").replace("6 . .", "7 . 3").replace(". 9 8", "2 9 8"));
});

test("a digit is completed, and a selection, a paste and the toggle leave plain text", async () => {
  await code.visit("plain.sudoku", rows.join("\n"));
  await code.goTo(1, 3);
  await code.summon(["Control+Space"], code.page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "fits r1c3" }));
  await code.press("Enter");
  await eventually(async () => (await code.line(1)).slice(0, 9), "531.7....");
  await code.press("Shift+ArrowLeft", "Backspace", "ArrowDown");
  await eventually(cell, "r2c3");
  await code.paste("77");
  // Escape, which comes before a command, would cancel a paste that is still under way.
  await eventually(async () => (await code.line(2)).slice(0, 11), "6.77.195...");
  await code.command("Sudoku: Toggle Typing Over Cells");
  await eventually(async () => (await cell()).includes("Plain keys"), true);
  await code.goTo(3, 1);
  await code.press("1");
  await code.saves("plain.sudoku", ["53.7....", "6.77.195...", "1.98....6.", ...rows.slice(3)].join("\n"));
  await code.command("Sudoku: Toggle Typing Over Cells");
  await eventually(async () => (await cell()).includes("Plain keys"), false);
});

test("numbers of two digits keep the columns", async () => {
  await code.visit("large.sudoku", "");
  await code.command("Sudoku: New Board");
  await code.pick("Empty 16x16 board: a grid with borders");
  await eventually(cell, "r1c1");
  await code.type("121 2.167", 150);
  await eventually(async () => (await code.line(2)).slice(0, 29), "| 12  1  2  . | 16  7  .  . |");
});

test("a board in Markdown is underlined and its keys stay plain, until the setting turns it off", async () => {
  await code.visit("notes.md", `Today's puzzle:\n\n\`\`\`\n${example("typo.sudoku")}\`\`\`\n`);
  await eventually(errors, 3);
  await code.goTo(12, 1);
  await code.press("1");
  await eventually(() => code.line(12), "1....8..79");
  await code.configure({ "sudoku.markdown": false });
  await eventually(errors, 0);
});

test("a data file is checked and mended while sudoku.toml includes it, also after a restart and a crash", async () => {
  const puzzle = rows.join("");
  const solution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
  const set = (cells) => JSON.stringify([{ id: 7, puzzle: cells, level: "easy", solution }], null, 2);
  await code.visit("set[1].json", set(puzzle.replace("5", "1")));
  code.write("sudoku.toml", 'enable = ["wrong-solution"]\ninclude = ["set*.json"]');
  await eventually(errors, 1);
  await code.goTo(4, 16);
  const first = code.page.locator(".action-widget .monaco-list-row.focused", { hasText: "to 5, as in the solution" });
  await code.summon(["Control+Period"], first);
  await code.screenshot("record");
  await code.press("Enter");
  await eventually(errors, 0);
  await code.press("Control+z");
  await eventually(errors, 1);

  for (const restart of [() => code.command("Sudoku: Restart Server"), () => code.killServer()]) {
    const before = code.serverId();
    await restart();
    await eventually(() => [before, undefined].includes(code.serverId()), false);
    await code.press("Control+y");
    await eventually(errors, 0);
    await code.press("Control+z");
    await eventually(errors, 1);
  }
  code.write("sudoku.toml", "include = []");
  await eventually(errors, 0);
});

test("without include, a text file is checked once it is saved with a board", async () => {
  await code.visit("monday.txt", "Monday\n");
  code.write("sudoku.toml", "");
  await code.press("Control+End");
  await code.paste(example("typo.sudoku"));
  await code.press("Control+s");
  await eventually(errors, 3);
  await code.screenshot("text-file");
  code.write("sudoku.toml", "include = []");
  await eventually(errors, 0);
});

test("the last of 5,000 boards has its status and its box colours", async () => {
  await code.visit("many.sudoku", `${rows.join("\n")}\n\n`.repeat(5000));
  await code.press("Control+End");
  await code.editor.locator(".line-numbers", { hasText: "50001" }).waitFor();
  const lastLine = (text) => code.editor.locator(".view-line", { hasText: text }).last();
  await lastLine(/30\sdigits/).waitFor();
  const colour = (digits) => lastLine("6..195").getByText(digits).last().evaluate((span) => span.className);
  await eventually(async () => (await colour("6")) !== (await colour("5")), true);
});

test("an untitled buffer is checked, also after a restart", async () => {
  await code.command("Sudoku: Restart Server");
  await code.command("File: New Untitled Text File");
  await code.page.locator('.monaco-editor[data-uri^="untitled:"]').waitFor();
  await code.command("Change Language Mode");
  await code.pick("Sudoku");
  await code.paste(example("typo.sudoku"));
  await eventually(errors, 3);
});

test("a file that is too large for extensions is said to go unchecked", async () => {
  const line = `${rows.join("")}\n`;
  code.write("huge.sdm", line.repeat((51 * 1024 * 1024) / line.length));
  await code.summon(["Control+p"], code.page.locator(".quick-input-widget input:visible").first());
  await code.pick(path.join(code.folder, "huge.sdm"), "huge.sdm");
  await code.page.locator(".notifications-toasts", { hasText: /huge\.sdm is not checked.*sudoku-lsp check/ }).waitFor();
});
