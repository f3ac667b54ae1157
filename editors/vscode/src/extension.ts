// Runs `toolvet lsp`, and starts it again when the choice of binary may have changed.
import * as vscode from "vscode";
import { LanguageClient, State } from "vscode-languageclient/node";
import { checkBinary, findBinary } from "./binary";

const READ_DIRECTLY = [
  "python", "typescript", "typescriptreact", "javascript", "javascriptreact",
  "json", "jsonc", "yaml",
];
/** Files in these languages get findings when the `sources` of a server in `toolvet.toml` name them. */
const READ_AS_SOURCES = [
  "c", "cpp", "csharp", "dart", "elixir", "go", "java", "julia", "kotlin",
  "perl", "php", "r", "ruby", "rust", "scala", "shellscript", "swift", "zig",
];
const DOCUMENTS = [
  ...[...READ_DIRECTLY, ...READ_AS_SOURCES].map((language) => ({ scheme: "file", language })),
  { scheme: "file", pattern: "**/toolvet.toml" },
];
const RESTART_COMMAND = "toolvet.restart";

/** Opening a window repeats no message, but a restart that the user asked for always gets an answer. */
type Trigger = "automatic" | "user";

class Server {
  private readonly log = vscode.window.createOutputChannel("toolvet", { log: true });
  private readonly status = vscode.languages.createLanguageStatusItem("toolvet", DOCUMENTS);
  private client: LanguageClient | undefined;
  private lastStep = Promise.resolve();

  constructor(private readonly context: vscode.ExtensionContext) {
    this.status.name = "toolvet";
    this.status.command = { command: RESTART_COMMAND, title: "Restart" };
    context.subscriptions.push(this.log, this.status);
  }

  restart(trigger: Trigger): Promise<void> {
    return this.enqueue(async () => {
      await this.stopClient();
      await this.startClient(trigger);
    });
  }

  stop(): Promise<void> {
    return this.enqueue(() => this.stopClient());
  }

  /** Runs one step at a time, so that two quick restarts cannot leave two servers running. */
  private enqueue(step: () => Promise<void>): Promise<void> {
    this.lastStep = this.lastStep.then(step).catch((error: Error) => this.log.error(error));
    return this.lastStep;
  }

  private async startClient(trigger: Trigger): Promise<void> {
    const binary = findBinary();
    const version = await checkBinary(binary).catch((error: Error) => this.report(error.message, trigger));
    if (!version) return;

    this.log.info(`Starting ${version}: ${binary.command}`);
    this.client = new LanguageClient(
      "toolvet",
      { command: binary.command, args: ["lsp"], options: { cwd: binary.cwd } },
      { documentSelector: DOCUMENTS, outputChannel: this.log },
    );
    this.client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) this.showRunning(version, binary.command);
      else if (newState !== State.Starting) this.showStopped("the server stopped");
    });
    await this.client.start();
  }

  private async stopClient(): Promise<void> {
    // A client that failed to start refuses to stop, which must not keep the next one from starting.
    await this.client?.dispose().catch((error: Error) => this.log.warn(error.message));
    this.client = undefined;
  }

  private showRunning(version: string, command: string): void {
    this.status.severity = vscode.LanguageStatusSeverity.Information;
    this.status.text = version;
    this.status.detail = command;
  }

  private showStopped(reason: string): void {
    this.status.severity = vscode.LanguageStatusSeverity.Error;
    this.status.text = "toolvet is not running";
    this.status.detail = reason;
  }

  private report(problem: string, trigger: Trigger): void {
    this.log.error(problem);
    this.showStopped("no usable binary");
    const wasShownKey = `shown: ${problem}`;
    // Trusting the workspace may solve the problem, and VS Code already asks the user about that.
    const isWorthShowing = vscode.workspace.isTrusted && !this.context.globalState.get(wasShownKey);
    if (trigger === "automatic" && !isWorthShowing) return;
    void this.context.globalState.update(wasShownKey, true);
    void offerNextSteps(problem);
  }
}

async function offerNextSteps(problem: string): Promise<void> {
  const choice = await vscode.window.showErrorMessage(problem, "Try Again", "Set Path");
  if (choice === "Try Again") await vscode.commands.executeCommand(RESTART_COMMAND);
  if (choice === "Set Path") await vscode.commands.executeCommand("workbench.action.openSettings", "toolvet.path");
}

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  server = new Server(context);
  context.subscriptions.push(
    vscode.commands.registerCommand(RESTART_COMMAND, () => server?.restart("user")),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("toolvet.path")) void server?.restart("user");
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server?.restart("automatic")),
    vscode.workspace.onDidChangeWorkspaceFolders(() => server?.restart("automatic")),
  );
  void server.restart("automatic");
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
