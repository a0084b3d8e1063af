// The server's life: it starts, restarts and stops, and others wait for it here.
import { existsSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import * as vscode from "vscode";
import { type LanguageClient, type Middleware, State } from "vscode-languageclient/node";
import { PATH_SETTING, reportFailure, serverPath } from "./binary";
import { MARKDOWN_SETTING, createClient } from "./client";

export class Server implements vscode.Disposable {
  /** For the clients that are started from now on. */
  middleware: Middleware = {};
  private client?: LanguageClient;
  private restarting: Promise<void> = Promise.resolve();
  private readonly output = vscode.window.createOutputChannel("Sudoku", { log: true });
  private readonly changes = new vscode.EventEmitter<void>();
  /** Fires when a server has ended, and when one has started and been given the open documents. */
  readonly onDidChange = this.changes.event;

  private readonly settingsListener = vscode.workspace.onDidChangeConfiguration(async (change) => {
    if (![PATH_SETTING, MARKDOWN_SETTING].some((name) => change.affectsConfiguration(name))) return;
    // The client forwards this same change, and shows an error if it is stopped while it does.
    await setImmediate();
    await this.restart();
  });

  constructor(private readonly context: vscode.ExtensionContext) {}

  get running(): LanguageClient | undefined {
    return this.client?.isRunning() ? this.client : undefined;
  }

  /** Waits for a start that is under way, be it ours or the client's own after a crash. Gives nothing if it fails. */
  async ready(): Promise<LanguageClient | undefined> {
    await this.restarting;
    // On a client that has been started, `start` only waits for the end of that.
    if (this.client?.needsStop()) await this.client.start().catch(() => undefined);
    return this.running;
  }

  /** Restarts wait for each other, so that two in a row cannot leave two servers. */
  restart(): Promise<void> {
    this.restarting = this.restarting.then(async () => {
      await this.stop();
      await this.start();
    });
    return this.restarting;
  }

  async stop(): Promise<void> {
    const stopping = this.client;
    this.client = undefined;
    // A server that has already ended cannot be stopped, and need not be.
    await stopping?.dispose().catch(() => undefined);
  }

  dispose(): void {
    vscode.Disposable.from(this.settingsListener, this.changes, this.output).dispose();
  }

  private async start(): Promise<void> {
    const command = serverPath(this.context);
    if (!existsSync(command)) {
      void reportFailure(`The sudoku-lsp server was not found at ${command}.`);
      return;
    }
    const client = createClient(command, this.output, this.middleware);
    this.client = client;
    client.onDidChangeState(async ({ newState }) => {
      if (newState === State.Running) await client.start().catch(() => undefined);
      this.changes.fire();
    });
    try {
      await client.start();
    } catch (error) {
      void reportFailure(`The sudoku-lsp server at ${command} did not start: ${String(error)}.`);
    }
  }
}
