// Hints by the lens, the key, the menu and the palette.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Workbench, eventually, example, game } from "./workbench.mjs";

const code = new Workbench();
const started = `${game("halfway.sudoku").split("\n")[0]}\n${game("puzzle.sudoku")}`;
const cell = () => code.cell();
const reasoning = async () => (await code.webviewTexts("p"))?.join("\n") ?? "";
const filled = async () => Number(/(\d+) of \d+ filled/.exec(await code.line(3))?.[1]);
const isPanelOpen = () => code.page.locator(".part.panel").isVisible();

/** How many cells are marked as the hint's own, and how many as its evidence. */
function marks() {
  return code.editor.evaluate((editor) => {
    const style = (element) => editor.ownerDocument.defaultView.getComputedStyle(element);
    const boxes = [...editor.querySelectorAll('.view-overlays [class*="TextEditorDecorationType"]')].map(style);
    const channels = (colour) => colour.match(/[\d.]+/g)?.slice(0, 3).join();
    const count = (name) => {
      const colour = style(editor).getPropertyValue(`--vscode-sudoku-${name}`);
      return boxes.filter((box) => channels(box.backgroundColor) === channels(colour)).length;
    };
    return { cell: count("hintCellBackground"), evidence: count("hintEvidenceBackground") };
  });
}

async function hintIsShown() {
  await eventually(async () => (await marks()).cell, 1);
  await eventually(async () => /r\d+c\d+/.test(await reasoning()), true);
}

async function hintIsGone() {
  await eventually(marks, { cell: 0, evidence: 0 });
  await eventually(isPanelOpen, false);
}

before(async () => {
  code.write("game.sudoku", started);
  await code.open("game.sudoku", { "workbench.colorTheme": "Light 2026" });
});

after(() => code.close());

test("the first click on the lens teaches, and the second places the digit as one step of undo, after which typing goes on", async () => {
  await eventually(() => code.lens().textContent(), "Hint");
  // A lens has no box while the editor draws it anew.
  let lens;
  await eventually(async () => (lens = await code.lens().boundingBox()) !== null, true);
  const click = () => code.page.mouse.click(lens.x + lens.width / 2, lens.y + lens.height / 2);
  await click();
  await hintIsShown();
  const name = await cell();
  assert.ok((await reasoning()).includes(name) && (await marks()).evidence > 0);
  assert.equal(await filled(), 0);
  assert.deepEqual(await code.lens().boundingBox(), lens);

  await click();
  await eventually(filled, 1);
  await hintIsGone();
  const nines = async () => (await code.editor.locator(".view-lines").textContent()).split("9").length;
  const before = await nines();
  await code.press("9");
  await eventually(async () => (await nines()) > before, true);
  await code.press("Control+z", "Control+z");
  await code.saves("game.sudoku", started);
});

test("a hint stays while the cursor moves, and goes on Escape and on an edit", async () => {
  await code.press("Alt+n");
  await hintIsShown();
  const name = await cell();
  await code.press("ArrowLeft");
  await eventually(async () => (await cell()) === name, false);
  await hintIsShown();
  await code.press("Escape");
  await hintIsGone();

  await code.press("Alt+n");
  await hintIsShown();
  assert.equal(await filled(), 0);
  await code.press("1");
  await eventually(filled, 1);
  await hintIsGone();
  await code.press("Control+z");
  await code.saves("game.sudoku", started);
});

test("a hint keeps its place among the keys", async () => {
  await code.click(3, 7);
  await eventually(cell, "r1c3");
  // Only after the wrong entry does the first Hint go back to r1c3, where the 4 then belongs.
  await code.press("1", "Alt+n", "4", "Alt+n", "Alt+n");
  await eventually(filled, 2);
  assert.equal((await code.line(3)).slice(0, 9), "| 5 3 4 |");
  await hintIsGone();
});

test("a game's menu has Hint and no rewrites, and its hover does not repeat the status", async () => {
  await code.summon(["Control+Period"], code.page.locator(".action-widget .monaco-list-row.focused", { hasText: /^\s*Hint/ }));
  assert.doesNotMatch(await code.page.locator(".action-widget").first().textContent(), /Rewrite as/);
  await code.press("Enter");
  await hintIsShown();
  await code.dismissHint();
  const hover = code.page.locator(".monaco-hover:visible", { hasText: /r\dc\d/ });
  await code.summon(["Control+k", "Control+i"], hover);
  assert.doesNotMatch(await hover.textContent(), /filled|one solution/);
  await code.press("Escape");
});

test("in Markdown the palette's Hint does the same", async () => {
  await code.visit("notes.md", `\`\`\`\n${example("classic.sudoku")}\`\`\`\n`);
  await eventually(async () => (await code.line(4)).includes("30 digits"), true);
  await code.goTo(4, 3);
  await code.command("Sudoku: Hint");
  await hintIsShown();
  // Not by `command`, whose Escape would end the hint.
  await code.press("F1");
  await code.pick(">Sudoku: Hint", "Sudoku: Hint");
  await eventually(async () => (await code.line(4)).includes("31 digits"), true);
  await hintIsGone();
});
