// Finds the toolvet binary, and checks that it has a language server.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import { workspace } from "vscode";

export interface Binary {
  /** An absolute path, or a name to look up on PATH. */
  command: string;
  /** The working folder to run it in. */
  cwd: string;
}

const CHECK_TIMEOUT_MS = 20_000;
const IN_VENV = process.platform === "win32" ? ".venv/Scripts/toolvet.exe" : ".venv/bin/toolvet";
const HOW_TO_INSTALL =
  'To install toolvet, run "cargo install --locked --path ." in a clone of it, or "pip install git+URL" with its git URL.';

/** Picks the binary that the setting names, or else the one in a `.venv`, or else the one on PATH. */
export function findBinary(): Binary {
  // Nothing is looked up in an untrusted folder. Nor is it the working folder, which Windows searches before PATH.
  const folders = workspace.isTrusted ? (workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath) : [];
  const cwd = folders.find(existsSync) ?? homedir();

  // VS Code leaves out an untrusted workspace's value, because package.json lists the setting as restricted.
  const setting = workspace.getConfiguration("toolvet").get<unknown>("path");
  if (typeof setting === "string" && setting.trim() !== "") {
    return { command: resolveSetting(setting.trim(), cwd), cwd };
  }
  const inVenv = folders.map((folder) => path.join(folder, IN_VENV)).find(existsSync);
  return { command: inVenv ?? "toolvet", cwd };
}

function resolveSetting(setting: string, project: string): string {
  const isBareName = path.basename(setting) === setting;
  if (isBareName) return setting;
  const expanded = setting.replace(/^~(?=[/\\])/, homedir).replace("${workspaceFolder}", () => project);
  return path.resolve(project, expanded);
}

/** Returns the binary's version, such as `toolvet 1.2.3`. Throws an error for the user if the binary cannot serve. */
export async function checkBinary(binary: Binary): Promise<string> {
  const version = await run(binary, ["--version"]).catch((error: NodeJS.ErrnoException) => {
    throw new Error(whyItDidNotRun(binary, error));
  });
  if (!version.startsWith("toolvet ")) {
    throw new Error(`${binary.command} is not toolvet. Check the setting toolvet.path.`);
  }
  await run(binary, ["lsp", "--help"]).catch(() => {
    const place = path.isAbsolute(binary.command) ? `at ${binary.command}` : "on PATH";
    throw new Error(`The ${version} ${place} is too old to have a language server. ${HOW_TO_INSTALL}`);
  });
  return version;
}

async function run({ command, cwd }: Binary, args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(command, args, { cwd, timeout: CHECK_TIMEOUT_MS });
  return stdout.trim();
}

function whyItDidNotRun({ command }: Binary, error: NodeJS.ErrnoException): string {
  if (error.code !== "ENOENT") return `Could not run ${command}: ${error.message}`;
  if (command !== "toolvet") return `The setting toolvet.path names ${command}, which was not found. ${HOW_TO_INSTALL}`;
  const places = workspace.isTrusted ? "in .venv or on PATH" : "on PATH, and Restricted Mode does not use .venv";
  return `toolvet was not found ${places}. ${HOW_TO_INSTALL}`;
}
