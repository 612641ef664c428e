// The log, and notifications in which text from elsewhere stays text.

import { window } from "vscode";
import { Message, type MessageStrategy, ShowMessageNotification } from "vscode-languageclient/node";

export const log = window.createOutputChannel("HierarchyNet", { log: true });

/** Notifications turn `[label](command:id)` into a link that runs a command. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function inform(text: string): void {
  void window.showInformationMessage(withoutLinks(text));
}

export function report(error: unknown): void {
  log.error(reasonOf(error));
  void window.showErrorMessage(withoutLinks(reasonOf(error)), "Show Log").then((choice) => {
    if (choice) log.show();
  });
}

/** The client library shows the server's messages as they are, and they can quote a user's file. */
export const linklessMessages: MessageStrategy = {
  handleMessage(message, next) {
    if (Message.isNotification(message) && message.method === ShowMessageNotification.method) {
      const params = message.params as { message: string };
      params.message = withoutLinks(params.message);
    }
    return next(message);
  },
};
