import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const { properties } = JSON.parse(read("../package.json")).contributes.configuration;

test("the manifest has each of the server's settings, with its documented default", () => {
  const table = read("../../../docs/editors.md").split("## Settings")[1].split("\n## ")[0];
  const documented = [...table.matchAll(/^\| `(\w+)` \| `(.+?)` \|/gm)];
  assert.equal(documented.length, 6);
  for (const [, name, value] of documented) assert.deepEqual(properties[`sudoku.${name}`]?.default, JSON.parse(value), name);
});

test("the README has each setting of the manifest", () => {
  for (const name of Object.keys(properties)) assert.ok(read("../README.md").includes(`| \`${name}\` |`), name);
});
