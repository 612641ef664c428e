// Finds and runs programs, never through a shell or the current folder.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import * as path from "node:path";
import { Uri, workspace } from "vscode";

export const SERVER = "hnet-lsp";
const WINDOWS = process.platform === "win32";
const PATIENCE_MS = 60_000;

/** The extension's own folder, so that nothing is looked up or imported from the workspace. */
export const WORKING_FOLDER = __dirname;

export function inVenv(venv: string, name: string): string {
  return executable(path.join(venv, WINDOWS ? "Scripts" : "bin"), name);
}

export function onPath(name: string): string[] {
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .filter((folder) => workspace.isTrusted || !workspace.getWorkspaceFolder(Uri.file(folder)))
    .map((folder) => executable(folder, name))
    .filter((file) => existsSync(file));
}

/** Resolves to the standard output. A failure's message ends with all that was printed. */
export function run(
  program: string,
  args: string[],
  signal = AbortSignal.timeout(PATIENCE_MS),
): Promise<string> {
  const options = { cwd: WORKING_FOLDER, signal, windowsHide: true };
  return new Promise((resolve, reject) => {
    execFile(program, args, options, (error, output) =>
      error ? reject(new Error(`${error.message}\n${output}`.trim())) : resolve(output),
    );
  });
}

function executable(folder: string, name: string): string {
  return path.join(folder, WINDOWS ? `${name}.exe` : name);
}
