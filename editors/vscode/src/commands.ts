// The commands that write comments. Each picks one of the server's code actions.

import { type TextEditor, window } from "vscode";
import {
  type CodeAction,
  CodeActionTriggerKind,
  type LanguageClient,
} from "vscode-languageclient/node";
import { apply, listActions } from "./actions";
import { inform } from "./messages";

export type Cursor = Pick<TextEditor, "document" | "selection">;

export async function generateOrUpdate(client: LanguageClient, cursor: Cursor): Promise<void> {
  const actions = await atCursor(client, cursor, ["refactor.rewrite"]);
  const fitting = actions.filter(({ title }) => /^(Generate|Update) Javadoc/.test(title));
  const [first] = fitting;
  if (!first) return inform("There is no Javadoc to write or update at the cursor.");
  const takesText = first.title.includes(": ");
  if (fitting.length > 1 || (takesText && !first.isPreferred)) {
    return applyPicked(client, cursor, fitting, "What changed?");
  }
  await apply(client, first, cursor.document);
  if (takesText) inform(first.title);
}

export async function replaceSummary(client: LanguageClient, cursor: Cursor): Promise<void> {
  const actions = await atCursor(client, cursor, ["refactor.rewrite.summary"]);
  if (actions.length === 0) inform("There is no other summary to offer at the cursor.");
  else await applyPicked(client, cursor, actions, "Choose the new summary");
}

export async function documentThisFile(client: LanguageClient, cursor: Cursor): Promise<void> {
  const [action] = await atCursor(client, cursor, ["source.javadoc"]);
  if (action) await apply(client, action, cursor.document);
  else inform("There is no Javadoc to write in this file.");
}

/** Titles are of the form "Action: choice". */
async function applyPicked(
  client: LanguageClient,
  cursor: Cursor,
  actions: CodeAction[],
  placeHolder: string,
): Promise<void> {
  const items = actions.map((action) => ({ label: action.title.replace(/^.*?: /, ""), action }));
  const picked = await window.showQuickPick(items, { placeHolder });
  if (picked) await apply(client, picked.action, cursor.document);
}

/** Not as `Invoked`, which would have the model write other summaries on every request. */
function atCursor(client: LanguageClient, cursor: Cursor, only: string[]): Promise<CodeAction[]> {
  const context = { diagnostics: [], only, triggerKind: CodeActionTriggerKind.Automatic };
  return listActions(client, cursor.document, cursor.selection, context);
}
