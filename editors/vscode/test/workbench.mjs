// A real VS Code (code-server in Chromium) with the packaged extension, in a fresh home folder.
// CODE_SERVER is the folder that code-server is installed in; chromium is found on PATH.
// PATIENCE_MS shortens the wait for what a test expects, and SCREENSHOTS names a folder for pictures.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { chromium } from "playwright-core";

const VSIX = path.join(import.meta.dirname, "..", "sudoku-lsp.vsix");
const SETTINGS = {
  "chat.disableAIFeatures": true,
  "files.autoSave": "off",
  "workbench.editor.useModal": "off",
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "security.workspace.trust.startupPrompt": "never",
};
const QUIET_CHROMIUM = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

/** A file of the game that every editor's test plays. */
export function game(name) {
  return readFileSync(path.join(import.meta.dirname, "..", "..", "game", name), "utf8");
}

export function example(name) {
  return readFileSync(path.join(import.meta.dirname, "..", "..", "..", "examples", name), "utf8");
}

export async function eventually(actual, expected) {
  const deadline = Date.now() + Number(process.env.PATIENCE_MS ?? 240_000);
  let seen = await actual();
  while (!isDeepStrictEqual(seen, expected) && Date.now() < deadline) {
    await sleep(100);
    seen = await actual();
  }
  assert.deepEqual(seen, expected);
}

export class Workbench {
  home = mkdtempSync(path.join(tmpdir(), "sudoku-vscode-"));
  folder = path.join(this.home, "puzzles");

  write(name, text, mode) {
    const file = path.resolve(this.folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text, { mode });
    return file;
  }

  /** Installs an extension that is one function, before the workbench opens. */
  extend(name, manifest, activate) {
    const folder = path.join(this.home, "extensions", name);
    const basics = { name, publisher: "test", version: "1.0.0", engines: { vscode: "^1.91.0" }, main: "main.js" };
    this.write(path.join(folder, "package.json"), JSON.stringify({ ...basics, ...manifest }));
    this.write(path.join(folder, "main.js"), `exports.activate = () => (${activate})(require("vscode"), require("fs"));`);
  }

  /** The folder is trusted only if the settings say so, and PATH has no server. */
  async open(name, settings = {}, pageOptions = {}) {
    this.write(path.join(this.home, "data", "User", "settings.json"), JSON.stringify({ ...SETTINGS, ...settings }));
    this.configureMachine({});
    const install = process.env.CODE_SERVER;
    const node = path.join(install, "bin", "node");
    const entry = [
      path.join(install, "share", "code-server", "out", "node", "entry.js"),
      ...["--user-data-dir", path.join(this.home, "data"), "--extensions-dir", path.join(this.home, "extensions")],
      ...["--disable-telemetry", "--disable-update-check"],
    ];
    const env = { HOME: this.home, PATH: "/usr/bin:/bin", EXTENSIONS_GALLERY: "{}" };
    execFileSync(node, [...entry, "--install-extension", VSIX], { env });
    const listen = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy"];
    this.server = spawn(node, [...entry, ...listen], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
    let log = "";
    this.server.stdout.on("data", (data) => (log += data));
    const host = () => /listening on http:\/\/([\d.:]+)\//.exec(log)?.[1];
    await eventually(() => host() !== undefined, true);

    const folders = process.env.PATH.split(path.delimiter);
    const executablePath = folders.map((folder) => path.join(folder, "chromium")).find(existsSync);
    this.browser = await chromium.launch({ executablePath, args: QUIET_CHROMIUM });
    this.page = await this.browser.newPage({
      viewport: { width: 1280, height: 800 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...pageOptions,
    });
    this.page.setDefaultTimeout(120_000);
    const payload = JSON.stringify([["openFile", `vscode-remote://${host()}${path.join(this.folder, name)}`]]);
    await this.page.goto(`http://${host()}/?${new URLSearchParams({ folder: this.folder, payload })}`);
    await this.editor.locator(".view-line").first().waitFor();
    this.page.setDefaultTimeout(45_000);
  }

  async reload() {
    // An address that names a file would open only that, and not what was open before.
    const address = new URL(this.page.url());
    address.searchParams.delete("payload");
    await this.page.evaluate((address) => globalThis.history.replaceState(null, "", address), address.href);
    await Promise.all([this.page.waitForEvent("load", { timeout: 120_000 }), this.command("Developer: Reload Window")]);
    await this.editor.waitFor({ timeout: 120_000 });
  }

  /** Ends the editor and its server, and keeps the files. */
  async quit() {
    await this.browser?.close();
    if (this.server) process.kill(-this.server.pid, "SIGKILL");
    this.server = undefined;
  }

  async close() {
    await this.quit();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** The process id of this workbench's sudoku-lsp, if one runs. */
  serverId() {
    const isOwn = (id) => {
      try {
        const [program] = readFileSync(`/proc/${id}/cmdline`, "utf8").split("\0");
        return program.startsWith(this.home) && program.endsWith("/server/sudoku-lsp");
      } catch {
        // It has ended meanwhile.
        return false;
      }
    };
    return readdirSync("/proc").map(Number).filter(Boolean).find(isOwn);
  }

  /** As a crash does. */
  killServer() {
    process.kill(this.serverId(), "SIGKILL");
  }

  get editor() {
    return this.page.locator(".editor-instance .monaco-editor[data-uri]:visible").first();
  }

  /** The text of a line as it is shown, with any inlay hint. Lines count from 1. */
  async line(number) {
    // Found and read in one step: a line that is redrawn in between loses its place.
    const lines = await this.editor.evaluate((editor) =>
      [...editor.querySelectorAll(".view-line")].sort((a, b) => a.offsetTop - b.offsetTop).map((line) => line.textContent),
    );
    return lines[number - 1]?.replaceAll("\u00a0", " ").replaceAll("\u200a", " ") ?? "";
  }

  /** Opens a new file that holds `text`. */
  async visit(name, text) {
    this.write(name, text);
    await this.summon(["Control+p"], this.page.locator(".quick-input-widget input:visible").first());
    await this.pick(path.join(this.folder, name), name);
    await this.page.locator(`.editor-instance .monaco-editor.focused[data-uri$="/${encodeURI(name)}"]`).waitFor();
  }

  /** Saves at once, even if keys are still on their way, and waits for the file to be `expected`. */
  async saves(name, expected) {
    await this.press("Control+s");
    await eventually(() => readFileSync(path.join(this.folder, name), "utf8"), expected);
  }

  /** The name of the cell that the status bar shows. */
  async cell() {
    return (await this.page.locator('.statusbar-item[id$="sudoku.cell"]').allTextContents()).join("").trim();
  }

  lens(title = "") {
    return this.editor.locator(".codelens-decoration a", { hasText: title }).first();
  }

  /** Clicks a character of a board, at `across` of its width. Lines and columns count from 1. */
  async click(line, column, across = 0.2, options = {}) {
    // The board moves down a line when its lens arrives.
    await this.lens().waitFor();
    const { x, y } = await this.editor.evaluate(
      (editor, [line, column, across]) => {
        const lines = [...editor.querySelectorAll(".view-line")].sort((a, b) => a.offsetTop - b.offsetTop);
        const nodes = editor.ownerDocument.createTreeWalker(lines[line - 1], 4);
        let offset = column - 1;
        while (offset >= nodes.nextNode().length) offset -= nodes.currentNode.length;
        const range = editor.ownerDocument.createRange();
        range.setStart(nodes.currentNode, offset);
        range.setEnd(nodes.currentNode, offset + 1);
        const box = range.getBoundingClientRect();
        return { x: box.x + box.width * across, y: box.y + box.height / 2 };
      },
      [line, column, across],
    );
    await this.page.mouse.click(x, y, options);
    await this.page.mouse.move(x + 600, y);
  }

  /** Types without a pause, unless there is a `delay`. A line end is Enter. */
  async type(text, delay = 0) {
    await this.page.keyboard.type(text, { delay });
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("Control+v");
  }

  /** The page of the only webview that is shown. */
  get webview() {
    return this.page.frameLocator("iframe.webview:visible").frameLocator("#active-frame");
  }

  /** The texts in it. The page is loaded anew for each change, which ends a look at it that is under way. */
  webviewTexts(selector) {
    return this.webview.locator(selector).allTextContents().catch(() => null);
  }

  /** The closing of its panel gives the editor the focus, which would end a menu that is opened meanwhile. */
  async dismissHint() {
    await this.press("Escape");
    await this.page.locator(".part.panel").waitFor({ state: "hidden" });
  }

  /** `file` is how the workbench names the theme, such as "light_modern". */
  async theme(name, file) {
    await this.command("Preferences: Color Theme");
    await this.page.locator('.quick-input-widget input[placeholder*="Color Theme"]').waitFor();
    await this.pick(name);
    await this.page.locator(`.monaco-workbench[class*="${file}"]`).waitFor();
  }

  /** Saves a picture, if SCREENSHOTS names a folder. */
  async screenshot(name) {
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) });
  }

  squiggles(severity) {
    return this.editor.locator(`.squiggly-${severity}`);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async goTo(line, column) {
    await this.press("Escape");
    // A locator's click scrolls the whole page away if a lens moves the lines meanwhile.
    const { x, y } = await this.editor.boundingBox();
    await this.page.mouse.click(x + 750, y + 5);
    await this.summon(["Control+g"], this.page.locator(".quick-input-widget input:visible").first());
    await this.page.locator(".quick-input-widget input:visible").first().fill(`:${line}:${column}`);
    await this.page.locator(".quick-input-list", { hasText: `line ${line}` }).waitFor();
    await this.press("Enter");
  }

  /** Presses keys until `locator` shows. A busy workbench drops a key now and then. */
  async summon(keys, locator) {
    for (let tries = 5; ; tries--) {
      await this.press("Escape", ...keys);
      try {
        return await locator.waitFor({ timeout: 10_000 });
      } catch (error) {
        if (tries === 0) throw error;
      }
    }
  }

  /** It clicks the exact label, because the list puts loose matches that were used lately first. */
  async pick(text, label = text) {
    await this.page.locator(".quick-input-widget input:visible").first().fill(text);
    await this.page.locator(".quick-input-list").getByText(label, { exact: true }).first().click();
  }

  /** In a series of questions, where the list may still be that of the one before. */
  async choose(label) {
    await this.page.locator(".quick-input-list").getByText(label, { exact: true }).first().click();
  }

  async command(name) {
    await this.summon(["F1"], this.page.locator(".quick-input-widget input:visible").first());
    await this.pick(`>${name}`, name);
  }

  /** To a browser the server's machine is remote, so it has a file of its own for settings such as paths. */
  configureMachine(settings) {
    this.write(path.join(this.home, "data", "Machine", "settings.json"), JSON.stringify(settings));
  }

  /** Replaces the user's settings in their JSON editor, and goes back. */
  async configure(settings) {
    await this.command("Preferences: Open User Settings (JSON)");
    await this.page.locator('.monaco-editor.focused[data-uri$="settings.json"]').waitFor();
    await this.press("Control+a");
    await this.paste(JSON.stringify({ ...SETTINGS, ...settings }));
    const tab = this.page.locator(".tab", { hasText: "settings.json" });
    await tab.and(this.page.locator(".dirty")).waitFor();
    await this.press("Control+s");
    await tab.and(this.page.locator(":not(.dirty)")).waitFor();
    await this.command("View: Close Editor");
    await tab.waitFor({ state: "detached" });
  }
}
