// Takes keys before the editor does. Named keys come by the bindings in package.json. Characters come by the
// `type` command, which alone knows the keyboard's layout, but which only one extension can hold.
import * as vscode from "vscode";

export interface Press {
  /** The server's name for it. A press without one only keeps its place in the order. */
  key?: string;
  /** The command that it is in plain text. */
  usual: string;
  args?: unknown;
}

/** Which keys are more than plain text at the cursor. */
export interface Wanted {
  namedKeys: boolean;
  characters: boolean;
}

export const TYPE = "default:type";

export function pressOf(character: string): Press {
  return { key: character, usual: TYPE, args: { text: character } };
}

/** What the editor calls with text. An input method's commands have to stay in order with `type`. */
const TEXT_COMMANDS = ["type", "compositionStart", "compositionType", "replacePreviousChar", "compositionEnd"];
/** The Vim extensions may run in another process, where only their settings show that they are there. */
const VIM_SETTINGS = ["vim", "vscode-neovim"];

export class Keyboard implements vscode.Disposable {
  private held: vscode.Disposable[] = [];
  /** Whether `type` is, or may yet be, another extension's. */
  private isShared = true;
  private isComposing = false;
  private readonly binding = vscode.commands.registerCommand("sudoku.key", (bound: Press | string) => {
    this.press(typeof bound === "string" ? pressOf(bound) : bound);
  });

  constructor(private readonly press: (press: Press) => void) {}

  /** A keymap that wants `type` fails to start if it is taken, so keymaps go first. */
  async letKeymapsStart(): Promise<void> {
    const keymaps = vscode.extensions.all.filter(({ packageJSON }) => {
      const { categories, activationEvents } = packageJSON as Record<string, string[] | undefined>;
      return categories?.includes("Keymaps") && activationEvents?.some((it) => it === "*" || it === "onStartupFinished");
    });
    await Promise.allSettled(keymaps.map((keymap): Promise<unknown> => Promise.resolve(keymap.activate())));
    this.isShared = false;
  }

  get holdsType(): boolean {
    return this.held.length > 0;
  }

  /** It is held only while wanted, since each character then makes a trip to this process. */
  take(isWanted: boolean): void {
    const settings = vscode.workspace.getConfiguration();
    const isFree = !this.isShared && VIM_SETTINGS.every((name) => settings.inspect(name)?.defaultValue === undefined);
    if ((isWanted && isFree) === this.holdsType) return;
    if (this.holdsType) this.release();
    else this.hold();
    void vscode.commands.executeCommand("setContext", "sudoku.holdsKeys", this.holdsType);
  }

  /** While another extension has `type`, the bindings take keys only where they act on a board. */
  share({ namedKeys, characters }: Wanted): void {
    void vscode.commands.executeCommand("setContext", "sudoku.wantsNamedKeys", namedKeys);
    void vscode.commands.executeCommand("setContext", "sudoku.wantsCharacters", characters);
  }

  dispose(): void {
    this.take(false);
    this.binding.dispose();
  }

  private hold(): void {
    this.isComposing = false;
    try {
      for (const name of TEXT_COMMANDS) this.held.push(vscode.commands.registerCommand(name, this.typed.bind(this, name)));
    } catch {
      // Another extension has it, and may let go of it for a while in one of its modes.
      this.isShared = true;
      this.release();
    }
  }

  private release(): void {
    vscode.Disposable.from(...this.held.splice(0)).dispose();
  }

  private typed(name: string, args?: { text?: string }): void {
    if (name === "compositionStart" || name === "compositionEnd") this.isComposing = name === "compositionStart";
    const isKey = name === "type" && !this.isComposing && /^.$/su.test(args?.text ?? "");
    this.press({ key: isKey ? args?.text : undefined, usual: `default:${name}`, args });
  }
}
