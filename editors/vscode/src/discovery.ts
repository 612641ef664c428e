// Chooses the `hnet-lsp` to run.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import satisfies from "semver/functions/satisfies";
import { workspace } from "vscode";
import { version } from "../package.json";
import { log, reasonOf } from "./messages";
import { inVenv, onPath, run, SERVER } from "./programs";

/** Throws if `server.path` names an unusable server: no other is run in its place. */
export async function findServer(ownVenv: string): Promise<string | undefined> {
  const configured = workspace.getConfiguration("hierarchynet").get<string>("server.path");
  if (configured) {
    try {
      return await accept(resolve(configured), "hierarchynet.server.path");
    } catch (error) {
      throw new Error(`Cannot use hierarchynet.server.path, ${configured}: ${reasonOf(error)}`);
    }
  }
  const places = {
    "the workspace's .venv": trustedFolders().map((f) => inVenv(path.join(f, ".venv"), SERVER)),
    "the extension's storage": [inVenv(ownVenv, SERVER)],
    PATH: onPath(SERVER),
  };
  for (const [place, files] of Object.entries(places)) {
    for (const file of files.filter((file) => existsSync(file))) {
      try {
        return await accept(file, place);
      } catch (error) {
        log.warn(`Skipped ${file}: ${reasonOf(error)}`);
      }
    }
    log.info(`No usable server in ${place}.`);
  }
  return undefined;
}

async function accept(file: string, place: string): Promise<string> {
  if (!existsSync(file)) throw new Error("there is no such file.");
  const output = await run(file, ["--version"]);
  const found = /\d+\.\d+\.\d+/.exec(output)?.[0] ?? "unknown";
  if (!satisfies(found, `^${version}`)) {
    throw new Error(`its version is ${found}, and the extension needs ^${version}.`);
  }
  log.info(`Using server ${found} from ${place}: ${file}`);
  return file;
}

function resolve(configured: string): string {
  const file = configured.replace(/^~(?=[\\/])/, homedir);
  if (path.isAbsolute(file)) return file;
  const [folder] = trustedFolders();
  if (!folder) throw new Error("a relative path needs a trusted workspace folder.");
  return path.join(folder, file);
}

function trustedFolders(): string[] {
  const folders = workspace.isTrusted ? (workspace.workspaceFolders ?? []) : [];
  return folders.map((folder) => folder.uri.fsPath);
}
