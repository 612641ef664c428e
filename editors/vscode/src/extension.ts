// Wires the commands, the status item and the heat map to the language server.

import {
  commands,
  type ExtensionContext,
  languages,
  type TextDocument,
  window,
  workspace,
} from "vscode";
import {
  type CodeAction,
  type LanguageClient,
  LSPErrorCodes,
  ResponseError,
} from "vscode-languageclient/node";
import { APPLY, apply } from "./actions";
import { type Cursor, documentThisFile, generateOrUpdate, replaceSummary } from "./commands";
import { HeatMap } from "./heatMap";
import { inform, log, report } from "./messages";
import { JAVA_FILES, Server } from "./server";
import { StatusItem } from "./status";

let server: Server;

export function activate(context: ExtensionContext): void {
  const statusItem = new StatusItem();
  server = new Server(context.globalStorageUri.fsPath, statusItem);
  const heatMap = new HeatMap(server);
  const handlers = {
    "hierarchynet.generateOrUpdate": () => inJavaEditor(generateOrUpdate),
    "hierarchynet.replaceSummary": () => inJavaEditor(replaceSummary),
    "hierarchynet.documentThisFile": () => inJavaEditor(documentThisFile),
    "hierarchynet.toggleHeatMap": () => heatMap.toggle(),
    "hierarchynet.restart": () => server.restart(),
    "hierarchynet.showLog": () => log.show(),
    "hierarchynet.installServer": () => server.install(),
    [APPLY]: (action: CodeAction, document: TextDocument) =>
      withClient((client) => apply(client, action, document)),
  };
  context.subscriptions.push(
    log,
    statusItem,
    heatMap,
    ...Object.entries(handlers).map(([id, handler]) => commands.registerCommand(id, handler)),
    workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("hierarchynet.server.path")) void server.restart();
      else if (change.affectsConfiguration("hierarchynet")) void server.announceSettings();
    }),
  );
  void server.restart();
}

export function deactivate(): Promise<void> {
  return server.stop();
}

async function inJavaEditor(
  command: (client: LanguageClient, cursor: Cursor) => Promise<void>,
): Promise<void> {
  const editor = window.activeTextEditor;
  if (editor && languages.match(JAVA_FILES, editor.document)) {
    // While the server starts, the cursor may move on. After a change, only the editor knows where.
    const { document, selection } = editor;
    const { version } = document;
    await withClient((client) =>
      command(client, document.version === version ? { document, selection } : editor),
    );
  } else {
    inform("HierarchyNet writes Javadoc in Java files. Open one first.");
  }
}

async function withClient(command: (client: LanguageClient) => Promise<void>): Promise<void> {
  const client = await server.running();
  if (client) await command(client).catch(explain);
  else report("The HierarchyNet server is not running. Run “HierarchyNet: Restart Server”.");
}

/** It is no fault when an earlier command, or the user, has changed the member first. */
function explain(error: unknown): void {
  const isOvertaken =
    error instanceof ResponseError && error.code === LSPErrorCodes.ContentModified;
  if (isOvertaken) inform(error.message);
  else report(error);
}
