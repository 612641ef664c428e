// Lists the server's code actions, and applies them only to the text that they were made for.

import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { withoutLinks } from "./messages";

export const APPLY = "hierarchynet.applyAction";

const lastApplied = new WeakMap<vscode.TextDocument, Promise<void>>();

/**
 * VS Code drops the version of a code action's edit, and applies it whatever was typed since.
 * So each action reaches it as a command that calls `apply`.
 */
export async function provideCodeActions(
  client: lsp.LanguageClient,
  ...[document, range, context, token]: Parameters<
    NonNullable<lsp.Middleware["provideCodeActions"]>
  >
): Promise<vscode.CodeAction[]> {
  const converted = await client.code2ProtocolConverter.asCodeActionContext(context);
  const actions = await listActions(client, document, range, converted, token).catch((error) =>
    client.handleFailedRequest(lsp.CodeActionRequest.type, token, error, []),
  );
  return Promise.all(
    actions.map((action) => {
      const command = { title: action.title, command: APPLY, arguments: [action, document] };
      return client.protocol2CodeConverter.asCodeAction({ ...action, edit: undefined, command });
    }),
  );
}

export async function listActions(
  client: lsp.LanguageClient,
  document: vscode.TextDocument,
  range: vscode.Range,
  context: lsp.CodeActionContext,
  token?: vscode.CancellationToken,
): Promise<lsp.CodeAction[]> {
  const params = {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
    range: client.code2ProtocolConverter.asRange(range),
    context,
  };
  const actions = await client.sendRequest(lsp.CodeActionRequest.type, params, token);
  return (actions ?? []).filter((action): action is lsp.CodeAction => !lsp.Command.is(action));
}

/** A document's actions take turns, as its version stays the same while an edit is landing. */
export function apply(
  client: lsp.LanguageClient,
  action: lsp.CodeAction,
  document: vscode.TextDocument,
): Promise<void> {
  const start = () => applyNow(client, action);
  const applied = lastApplied.get(document)?.then(start, start) ?? start();
  lastApplied.set(document, applied);
  return applied;
}

async function applyNow(client: lsp.LanguageClient, action: lsp.CodeAction): Promise<void> {
  if (action.command) return execute(client, action.command);
  const { edit } = action.edit
    ? action
    : await client.sendRequest(lsp.CodeActionResolveRequest.type, action);
  if (!edit) return;
  const converted = await client.protocol2CodeConverter.asWorkspaceEdit(edit);
  // Nothing is awaited between the check and `applyEdit`, which refuses any later typing itself.
  if (!client.validateWorkspaceEdit(edit) || !(await vscode.workspace.applyEdit(converted))) {
    throw new Error("The file changed before the comment was ready. Ask for it again.");
  }
}

/** Shows the command's progress in a notification, which has a Cancel button. */
async function execute(client: lsp.LanguageClient, command: lsp.Command): Promise<void> {
  const location = vscode.ProgressLocation.Notification;
  const options = { location, title: command.title, cancellable: true };
  await vscode.window.withProgress(options, async (progress, token) => {
    const workDoneToken = randomUUID();
    let shown = 0;
    const listener = client.onProgress(lsp.WorkDoneProgress.type, workDoneToken, (step) => {
      if (step.kind === "end") return;
      const { percentage = shown, message = "" } = step;
      progress.report({ message: withoutLinks(message), increment: percentage - shown });
      shown = percentage;
    });
    try {
      const params = { command: command.command, arguments: command.arguments, workDoneToken };
      await client.sendRequest(lsp.ExecuteCommandRequest.type, params, token);
    } catch (error) {
      if (!token.isCancellationRequested) throw error;
    } finally {
      listener.dispose();
    }
  });
}
