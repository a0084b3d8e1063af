// Asks the server what a key does on a board. It waits for a server that is starting, but not for ever.
import { setImmediate, setTimeout } from "node:timers/promises";
import type * as vscode from "vscode";
import type { Pencil } from "./pencil";
import { type KeysResult, keysRequest } from "./protocol";
import type { Server } from "./server";

export const PATIENCE_MS = 3000;

export class Keys {
  /** The server owes an answer. If the next key finds it so, that one has timed out, and keys do not wait. */
  private isUnanswered = false;

  constructor(
    private readonly server: Server,
    private readonly pencil: Pencil,
  ) {}

  /** Null if the key is plain text: off a board, and when the server has failed or stays silent. */
  async ask(document: vscode.TextDocument, cursor?: vscode.Position, key?: string, state?: string): Promise<KeysResult | null> {
    if (key === undefined || !cursor || this.isUnanswered) return null;
    this.isUnanswered = true;
    const answer = this.request(document, cursor, key, state).finally(() => (this.isUnanswered = false));
    return Promise.race([answer, setTimeout(PATIENCE_MS, null, { ref: false })]);
  }

  /** Whether the key would be more than plain text. */
  async wouldAct(document: vscode.TextDocument, cursor: vscode.Position, key: string): Promise<boolean> {
    return (await this.request(document, cursor, key)) !== null;
  }

  private async request(document: vscode.TextDocument, cursor: vscode.Position, key: string, state?: string): Promise<KeysResult | null> {
    const { uri, version } = document;
    const send = async (): Promise<KeysResult | null> => {
      // The client first sends the last change, or learns that its server has ended.
      await setImmediate();
      const client = await this.server.ready();
      if (!client) return null;
      const textDocument = { uri: client.code2ProtocolConverter.asUri(uri), version };
      const position = client.code2ProtocolConverter.asPosition(cursor);
      return client.sendRequest(keysRequest, { textDocument, position, keys: [key], state, pencil: this.pencil.isOn });
    };
    // A server that has ended with the key in its hands has a successor to ask.
    const result = await send().catch(send).catch(() => null);
    return result?.plain ? null : result;
  }
}
