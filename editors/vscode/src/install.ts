// Installs the wheel that is packed with the extension into a virtual environment of its own.

import * as path from "node:path";
import { commands, ProgressLocation, window } from "vscode";
import { version } from "../package.json";
import { log, reasonOf } from "./messages";
import { inVenv, onPath, run, SERVER } from "./programs";
import { replaceVenv } from "./storage";

const WHEEL = path.join(__dirname, `hierarchynet_java-${version}-py3-none-any.whl`);
const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
const VERSION_CHECK = "import sys; assert sys.version_info >= (3, 11), sys.version";

export async function offerInstall(): Promise<void> {
  const choice = await window.showInformationMessage(
    `HierarchyNet needs its language server, version ${version}. Install it into the extension's ` +
      "own storage? pip will download the Python packages that it depends on.",
    "Install",
    "Set Path",
  );
  if (choice === "Install") {
    await commands.executeCommand("hierarchynet.installServer");
  } else if (choice === "Set Path") {
    await commands.executeCommand("workbench.action.openSettings", "hierarchynet.server.path");
  }
}

export async function install(storage: string): Promise<void> {
  const title = "Installing the HierarchyNet server";
  const options = { location: ProgressLocation.Notification, title, cancellable: true };
  await window.withProgress(options, async (_, token) => {
    const cancel = new AbortController();
    token.onCancellationRequested(() => cancel.abort());
    const python = await findPython();
    try {
      await replaceVenv(storage, (venv) => build(venv, python, cancel.signal));
    } catch (error) {
      if (token.isCancellationRequested) return;
      log.error(reasonOf(error));
      throw new Error("The HierarchyNet server could not be installed. The log says why.");
    }
  });
}

async function build(venv: string, python: string, cancel: AbortSignal): Promise<void> {
  log.info(`Installing ${WHEEL} into ${venv} with ${python}`);
  await run(python, ["-I", "-m", "venv", venv], cancel);
  log.info(await run(inVenv(venv, "python"), ["-Im", "pip", "install", WHEEL], cancel));
  await run(inVenv(venv, SERVER), ["--version"], cancel);
}

async function findPython(): Promise<string> {
  for (const python of PYTHONS.flatMap(onPath)) {
    try {
      await run(python, ["-I", "-c", VERSION_CHECK]);
      return python;
    } catch (error) {
      log.warn(`Skipped ${python}: ${reasonOf(error)}`);
    }
  }
  throw new Error("The HierarchyNet server needs Python 3.11 or newer, and PATH has none.");
}
