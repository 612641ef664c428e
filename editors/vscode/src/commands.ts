// The commands that write comments. Each picks one of the server's code actions.

import { type TextEditor, window } from "vscode";
import {
  type CodeAction,
  CodeActionTriggerKind,
  type LanguageClient,
} from "vscode-languageclient/node";
import { apply, listActions } from "./actions";
import { inform } from "./messages";

export async function generateOrUpdate(client: LanguageClient, editor: TextEditor): Promise<void> {
  const actions = await atCursor(client, editor, ["quickfix", "refactor.rewrite"]);
  const action = actions.find(({ title }) => /^(Generate|Update) Javadoc$/.test(title));
  if (action) await apply(client, action);
  else inform("There is no Javadoc to write or update at the cursor.");
}

export async function replaceSummary(client: LanguageClient, editor: TextEditor): Promise<void> {
  const actions = await atCursor(client, editor, ["refactor.rewrite.summary"]);
  if (actions.length === 0) return inform("There is no other summary to offer at the cursor.");
  const items = actions.map((action) => ({
    label: action.title.replace(/^Replace summary: /, ""),
    action,
  }));
  const picked = await window.showQuickPick(items, { placeHolder: "Choose the new summary" });
  if (picked) await apply(client, picked.action);
}

export async function documentThisFile(client: LanguageClient, editor: TextEditor): Promise<void> {
  const [action] = await atCursor(client, editor, ["source.javadoc"]);
  if (action) await apply(client, action);
  else inform("There is no Javadoc to write in this file.");
}

/** Not as `Invoked`, which would have the model write other summaries on every request. */
function atCursor(
  client: LanguageClient,
  editor: TextEditor,
  only: string[],
): Promise<CodeAction[]> {
  const context = { diagnostics: [], only, triggerKind: CodeActionTriggerKind.Automatic };
  return listActions(client, editor.document, editor.selection, context);
}
