// Builds sudoku-lsp.vsix for this machine's platform, with the server inside.
// Usage: package.mjs [BINARY]. Without a binary, it makes a release build.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import path from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

/** Cargo says where the binary is, wherever its target folder may be. */
function buildServer() {
  const messages = execFileSync(
    "cargo",
    ["build", "--release", "--locked", "--bin", "sudoku-lsp", "--message-format=json-render-diagnostics"],
    { cwd: import.meta.dirname, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity },
  );
  return messages
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .findLast((message) => message.executable).executable;
}

// npm runs a script in the package's folder, and says where it was called from.
const [given] = process.argv.slice(2);
const executable = given ? path.resolve(process.env.INIT_CWD ?? ".", given) : buildServer();
process.chdir(path.join(import.meta.dirname, ".."));

rmSync("server", { recursive: true, force: true });
mkdirSync("server");
copyFileSync(executable, path.join("server", process.platform === "win32" ? "sudoku-lsp.exe" : "sudoku-lsp"));
copyFileSync(path.join("..", "..", "LICENSE"), "LICENSE");

await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
});

await createVSIX({
  packagePath: "sudoku-lsp.vsix",
  target: `${process.platform}-${process.arch === "arm" ? "armhf" : process.arch}`,
  dependencies: false,
  allowMissingRepository: true,
});
