// Keeps the installed server. A virtual environment cannot be moved, so each is built in a folder
// of its own, and a file names the one in use.

import { mkdir, mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import * as path from "node:path";
import { log, reasonOf } from "./messages";

const VENV = "server";
const IN_USE = "in-use.txt";
const ABANDONED_MS = 24 * 60 * 60 * 1000; // until then, another window may be building it

export async function venvInUse(storage: string): Promise<string> {
  const name = await readFile(path.join(storage, IN_USE), "utf8").catch(() => "");
  return path.join(storage, name || VENV);
}

/** The environment in use stays so unless `build` succeeds. */
export async function replaceVenv(
  storage: string,
  build: (venv: string) => Promise<void>,
): Promise<void> {
  await mkdir(storage, { recursive: true });
  const venv = await mkdtemp(path.join(storage, `${VENV}-`));
  let unused = venv;
  try {
    await build(venv);
    const previous = await venvInUse(storage);
    await writeFile(path.join(venv, IN_USE), path.basename(venv));
    await rename(path.join(venv, IN_USE), path.join(storage, IN_USE));
    unused = previous;
  } finally {
    await tidy(storage, unused).catch((error) => log.warn(reasonOf(error)));
  }
}

/** Removes `unused`, and what a window that closed during an installation left behind. */
async function tidy(storage: string, unused: string): Promise<void> {
  const inUse = await venvInUse(storage);
  for (const name of await readdir(storage)) {
    const venv = path.join(storage, name);
    if (!name.startsWith(VENV) || venv === inUse) continue;
    if (venv === unused || Date.now() - (await stat(venv)).mtimeMs > ABANDONED_MS) {
      await rm(venv, { recursive: true, force: true, maxRetries: 5 });
    }
  }
}
