// Keys on a board, with an extension that records every version of a document. The folder is trusted, for Git.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { Workbench, eventually, game } from "./workbench.mjs";

const code = new Workbench();
const [puzzle, solved] = [game("puzzle.sudoku"), game("solved.sudoku")];
const rows = puzzle.replace(/[^\d.\n]/g, "").split("\n").filter(Boolean);
const cell = () => code.cell();
const record = code.write(path.join(code.home, "versions"), "");
const versions = () => readFileSync(record, "utf8").split("\n").filter(Boolean).map((line) => JSON.parse(line));
/** The stand-ins for the server make this file as they start. */
const hasStarted = path.join(code.home, "has-started");
let devTools;

before(async () => {
  code.extend("recorder", { activationEvents: ["*"] }, (vscode, fs) => {
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (document.languageId !== "sudoku" || contentChanges.length === 0) return;
      fs.appendFileSync(`${process.env.HOME}/versions`, `${JSON.stringify(document.getText())}\n`);
    });
  });
  code.write("mended.sudoku", rows.join("\n").replace("53.", "535"));
  const git = (...words) => execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@localhost", ...words], { cwd: code.folder });
  for (const words of [["init", "-q"], ["add", "."], ["commit", "-qm", "A puzzle with a slip"]]) git(...words);
  code.write("mended.sudoku", rows.join("\n"));
  await code.open("mended.sudoku", { "security.workspace.trust.enabled": false });
  devTools = await code.page.context().newCDPSession(code.page);
});

after(() => code.close());

/** Opens a new file, and waits until the server has outlined the cell of `line` and `column`. */
async function start(name, text, line, column, outlined) {
  await code.visit(name, text);
  await code.click(line, column);
  await eventually(cell, outlined);
  code.write(record, "");
}

/** Presses the game's keys without waiting for any, and then takes the last ones back. */
async function play(name) {
  await start(name, puzzle, 2, 3, "r1c1");
  const names = { Undo: "Control+z", Left: "ArrowLeft", Right: "ArrowRight", Up: "ArrowUp", Down: "ArrowDown" };
  const keys = game("keys.txt").replace(/;.*/g, "").trim().split(/\s+/);
  await code.press("Control+Home", ...keys.map((key) => names[key] ?? key));
  await code.saves(name, solved);

  const shape = (text) => text.replace(/^(?![+|]).*\n/gm, "").replace(/\d/g, ".");
  assert.ok(versions().length > 51);
  for (const version of versions()) assert.equal(shape(version), shape(puzzle));

  await code.goTo(3, 3);
  await code.type("123");
  await code.press("Control+z", "Control+z", "Control+y");
  const steps = ["1 3 4", "1 2 4", "1 2 3", "1 2 4", "1 3 4", "1 2 4"].map((cells) => solved.replace("5 3 4", cells));
  await eventually(() => versions().slice(-steps.length), steps);
}

test("the old side of a diff brings no errors back", async () => {
  await eventually(cell, "r1c1");
  await code.page.locator('.statusbar-item[id^="status.scm"]').first().waitFor();
  await code.command("Git: Open Changes");
  const old = code.page.locator('.monaco-editor[data-uri^="git:"]');
  await old.locator(".view-line", { hasText: /\d\sdigits/ }).waitFor({ state: "attached" });
  // The old side has two errors, and this gives the new side three.
  await code.press("8");
  await eventually(() => code.page.locator('[id="status.problems"]').getAttribute("aria-label"), "Errors: 3");
});

test("a game is played by arrows and digits, no row is ever torn, and one undo is one key", () => play("game.sudoku"));

test("keys that are typed as the server crashes go to its successor", async () => {
  await start("crash.sudoku", puzzle, 2, 7, "r1c3");
  code.killServer();
  await code.type("46");
  await eventually(versions, [puzzle.replace("5 3 .", "5 3 4"), puzzle.replace("5 3 . | .", "5 3 4 | 6")]);
});

test("digits come from the number pad and from a French keyboard", async () => {
  await start("layouts.sudoku", puzzle, 2, 7, "r1c3");
  const pad = { code: "Numpad4", windowsVirtualKeyCode: 100, isKeypad: true, key: "4" };
  const shifted = { code: "Digit6", windowsVirtualKeyCode: 54, modifiers: 8, key: "6" };
  for (const event of [pad, shifted]) {
    await devTools.send("Input.dispatchKeyEvent", { type: "keyDown", text: event.key, ...event });
    await devTools.send("Input.dispatchKeyEvent", { type: "keyUp", ...event });
  }
  await eventually(versions, [puzzle.replace("5 3 .", "5 3 4"), puzzle.replace("5 3 . | .", "5 3 4 | 6")]);
});

test("a double click and Ctrl+Backspace act on one cell, and Shift selects text", async () => {
  await start("packed.sudoku", rows.join("\n"), 1, 1, "r1c1");
  await code.click(1, 2, 0.2, { clickCount: 2 });
  await eventually(cell, "r1c2");
  await code.press("4", "ArrowLeft", "ArrowLeft");
  await eventually(cell, "r1c1");
  // Where the cursor stands already, the first click moves nothing.
  await code.click(1, 1, 0.2, { clickCount: 2 });
  await code.press("2", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Control+Backspace");
  await code.press("ArrowDown", "Shift+ArrowLeft", "Shift+ArrowLeft", "Delete");
  await code.saves("packed.sudoku", ["24..7....", "6..1.5...", ".9...6.", ...rows.slice(3)].join("\n"));
});

test("Enter at either end of a line and Insert Line Above open a line", async () => {
  await start("bare.sudoku", rows.join("\n"), 1, 1, "r1c1");
  await code.press("Enter", "ArrowUp", "A", "ArrowDown", "Control+Shift+Enter", "B", "Control+End", "Enter", "C");
  await code.saves("bare.sudoku", ["A", "B", ...rows, "C"].join("\n"));
});

test("the game goes the same with the processor slowed six times", async () => {
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: 6 });
  try {
    await play("slow.sudoku");
  } finally {
    await devTools.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  }
});

test("and with a server that answers 300 ms late", async () => {
  const [relay, server] = ["late.mjs", "../server/sudoku-lsp"].map((file) => path.join(import.meta.dirname, file));
  const late = code.write("late-server", `#!/bin/sh\ntouch "${hasStarted}"\nexec "${process.execPath}" "${relay}" "${server}" "$@"\n`, 0o755);
  code.configureMachine({ "sudoku.server.path": late });
  await eventually(() => existsSync(hasStarted), true);
  await play("late.sudoku");
});

test("a paste waits for the keys before it", async () => {
  await start("paste.sudoku", puzzle, 2, 7, "r1c3");
  await code.type("4", 150);
  await code.press("End", "Space");
  await code.paste("# mine");
  await eventually(() => versions().at(-1), puzzle.replace("5 3 . | . 7 . | . . . |", "5 3 4 | . 7 . | . . . | # mine"));
});

test("keys that are still waiting go where they were typed, after a click and in a file that was left", async () => {
  await start("left.sudoku", puzzle, 2, 7, "r1c3");
  await code.type("46");
  await code.click(3, 5);
  await code.type("72");
  await code.press("Control+PageUp");
  await eventually(() => versions().at(-1), puzzle.replace("5 3 . | .", "5 3 4 | 6").replace("6 . .", "6 7 2"));
});

test("plain keys that are still waiting reach their file too, and neither the palette nor the next file", async () => {
  const other = puzzle.replace("5 3 .", "5 3 4");
  await start("other.sudoku", other, 2, 7, "r1c3");
  for (const [name, leave] of [["palette.sudoku", "F1"], ["switch.sudoku", "Control+PageUp"]]) {
    await start(name, puzzle, 2, 7, "r1c3");
    await code.press("2", "End", "Space", "#", "a", "b", "Backspace", "c", leave);
    await eventually(() => versions().at(-1), puzzle.replace("5 3 . | . 7 . | . . . |", "5 3 2 | . 7 . | . . . | #ac"));
    assert.ok(versions().every((version) => version.includes("5 3 2")));
  }
});

test("a digit that is typed while the server starts waits for it", async () => {
  await start("starting.sudoku", puzzle.replace("5 3 .", "5 3 9"), 2, 7, "r1c3");
  rmSync(hasStarted);
  await code.command("Sudoku: Restart Server");
  await eventually(() => existsSync(hasStarted), true);
  await code.press("7");
  await eventually(() => versions().at(-1), puzzle.replace("5 3 .", "5 3 7"));
});

test("keys become plain text when the server stays silent", async () => {
  await start("silent.sudoku", puzzle, 2, 7, "r1c3");
  rmSync(hasStarted);
  code.configureMachine({ "sudoku.server.path": code.write("silent-server", `#!/bin/sh\ntouch "${hasStarted}"\nexec sleep 600\n`, 0o755) });
  await eventually(() => existsSync(hasStarted), true);
  await code.type("46");
  await eventually(() => versions().at(-1), puzzle.replace("5 3 .", "5 3 46."));
});
