// SudokuPad's links, unpacked by the library that the site's format is defined by.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import lzString from "lz-string";
import { example } from "./workbench.mjs";

const SERVER = path.join(import.meta.dirname, "..", "server", "sudoku-lsp");
const ADDRESS = "https://sudokupad.app/fpuzzles";
const empty = (side) => `${". ".repeat(side).trim()}\n`.repeat(side);
const regions = ({ grid }) => grid.map((row) => row.map((cell) => cell.region ?? ".").join(""));

function linked(input) {
  const link = execFileSync(SERVER, ["convert", "--to", "sudokupad", "-"], { input, encoding: "utf8" }).trim();
  assert.ok(link.startsWith(ADDRESS));
  return JSON.parse(lzString.decompressFromBase64(link.slice(ADDRESS.length)));
}

test("a game has its title, its clues, its entries and its marks, and no rule that it lacks", () => {
  const { grid, ...rest } = linked(`# Größe "4" 🧩\n# sudoku: clues 1.....2......3..\n1 2 34 .\n. . 2 .\n. . . .\n. 3 . .\n`);
  assert.deepEqual(rest, { size: 4, title: 'Größe "4" 🧩', ruleset: "Place the digits 1 to 4 once each in every row, column and box." });
  assert.deepEqual(grid[0], [{ value: 1, given: true }, { value: 2, centerPencilMarks: [2] }, { centerPencilMarks: [3, 4] }, {}]);
});

test("a large board has each digit's rank", () => {
  const ranks = execFileSync(SERVER, ["convert", "--to", "json", "-"], { input: example("16x16.sudoku") });
  const { grid } = linked(example("16x16.sudoku"));
  assert.deepEqual(grid.map((row) => row.map((cell) => cell.value ?? 0)), JSON.parse(ranks));
});

test("each rule has its field", () => {
  const puzzle = linked(`# sudoku: diagonal, windoku, disjoint, anti-knight, anti-king\n${empty(9)}`);
  for (const field of ["diagonal+", "diagonal-", "antiknight", "antiking", "disjointgroups"]) assert.equal(puzzle[field], true, field);
  assert.equal(puzzle.extraregion.length, 4);
  assert.deepEqual(puzzle.extraregion[1].cells, ["R2C6", "R2C7", "R2C8", "R3C6", "R3C7", "R3C8", "R4C6", "R4C7", "R4C8"]);
});

test("a cell outside its usual box names its region", () => {
  assert.deepEqual(regions(linked(`# sudoku: jigsaw\n${empty(4)}\nAAAB\nCABB\nCCDB\nCDDD\n`)), ["..0.", "2...", "...1", ".3.."]);
  assert.deepEqual(regions(linked(`# sudoku: boxes 3x2\n${empty(6)}`)), ["..1.22", "..1.22", "001122", "334455", "33.4..", "33.4.."]);
});
