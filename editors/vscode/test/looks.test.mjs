// The colours of a game and of a map, and the pictures that show them.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Workbench, eventually, example, game } from "./workbench.mjs";

const THEMES = {
  "Light 2026": "2026-light",
  "Dark 2026": "2026-dark",
  "Light Modern": "light_modern",
  "Dark Modern": "dark_modern",
  "Light High Contrast": "hc_light",
  "Dark High Contrast": "hc_black",
};
/** Its next digit needs a chain. */
const HARD = "..98.163.81.3.6..4......187.4.5...18...7.8...528..4.7.2.....76.6..2.7.53..36.58..";
const code = new Workbench();
const choose = (theme) => code.theme(theme, THEMES[theme]);

/** The looks of the first span on that line that holds `text`. Lines count from 1. */
function looks(line, text) {
  return code.editor.evaluate(
    (editor, [line, text]) => {
      const style = (element) => editor.ownerDocument.defaultView.getComputedStyle(element);
      const channels = (colour) => colour.match(/\d+/g).slice(0, 3).map(Number);
      const light = ([red, green, blue]) => 0.21 * red + 0.72 * green + 0.07 * blue;
      const lines = [...editor.querySelectorAll(".view-line")].sort((a, b) => a.offsetTop - b.offsetTop);
      const { fontWeight, color } = style([...lines[line - 1].querySelectorAll("span span")].find((it) => it.textContent.includes(text)));
      const [red, green, blue] = channels(color);
      const hue = red === green && green === blue ? "grey" : blue > red + 100 ? "blue" : color;
      const contrast = Math.abs(light(channels(color)) - light(channels(style(editor).backgroundColor)));
      return { isBold: Number(fontWeight) > 400, hue, contrast };
    },
    [line, text],
  );
}

async function gameLooks() {
  const all = await Promise.all([looks(3, "5"), looks(3, "7"), looks(3, "1"), looks(4, "24")]);
  const [clue, clueOfNextBox, entry, marks] = all.map(({ contrast }) => contrast);
  return {
    kinds: all.map(({ isBold, hue }) => (isBold ? `bold ${hue}` : hue)),
    boxesDiffer: clue !== clueOfNextBox,
    marksAreFaintest: marks < Math.min(clue, clueOfNextBox, entry),
  };
}

before(async () => {
  code.write("game.sudoku", game("halfway.sudoku"));
  await code.open("game.sudoku");
  await code.lens("Hint").waitFor();
});

after(() => code.close());

for (const theme of Object.keys(THEMES)) {
  test(`in ${theme}, clues are bold and neutral, entries blue, and marks faint`, async () => {
    await choose(theme);
    await eventually(gameLooks, { kinds: ["bold grey", "bold grey", "blue", "grey"], boxesDiffer: true, marksAreFaintest: true });
    await code.screenshot(`game-${theme.replaceAll(" ", "-")}`);
  });
}

test("the rows of a packed map are no headings", async () => {
  await choose("Light Modern");
  // Without a board, the server has no colours that would hide the grammar's.
  await code.visit("maps.sudoku", "Title\nAAABBBCCC\naaabbbccc\nAAA|BBB|CCC\n");
  await eventually(async () => (await looks(1, "Title")).isBold, true);
  for (const row of [await looks(2, "A"), await looks(3, "a"), await looks(4, "A")]) assert.deepEqual([row.isBold, row.hue], [false, "grey"]);
});

for (const theme of ["Light", "Dark"]) {
  test(`pictures of a clash and of hints in a ${theme} theme`, { skip: !process.env.SCREENSHOTS }, async () => {
    const hint = async (name) => {
      await code.press("Alt+n");
      await eventually(async () => /r\dc\d/.test(await code.webviewTexts("p")), true);
      await code.screenshot(`hint-${name}-${theme}`);
      await code.dismissHint();
    };
    await choose(`${theme} 2026`);
    await code.visit(`easy-${theme}.sudoku`, example("classic.sudoku"));
    await code.lens("Start solving").click();
    await code.type("463");
    await eventually(() => code.squiggles("error").count(), 3);
    await eventually(async () => (await looks(4, "4")).hue, "blue");
    await code.lens("Hint").waitFor();
    await code.screenshot(`squiggle-${theme}`);
    await code.press("Backspace");
    await hint("easy");

    const cells = [...HARD];
    const board = game("puzzle.sudoku").replace(/[\d.]/g, () => cells.shift());
    await code.visit(`hard-${theme}.sudoku`, `# sudoku: clues ${HARD}\n${board}`);
    await code.click(3, 3);
    await hint("chain");
  });
}
