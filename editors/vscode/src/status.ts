// The status bar item, shown beside Java files.

import * as path from "node:path";
import { Disposable, StatusBarAlignment, ThemeColor, window } from "vscode";

/** The parameters of `hierarchynet/status`, and the extension's own state of having no server. */
export interface Status {
  state: "loading" | "ready" | "failed" | "missing";
  model?: string;
  backend?: string;
  device?: string;
  message?: string;
}

export class StatusItem implements Disposable {
  private readonly item = window.createStatusBarItem("status", StatusBarAlignment.Right);
  private readonly listener = window.onDidChangeActiveTextEditor(() => this.showBesideJava());

  constructor() {
    this.item.name = "HierarchyNet";
    this.showBesideJava();
  }

  set({ state, model = "", backend, device, message }: Status): void {
    const looks: Record<Status["state"], [string, string | undefined]> = {
      loading: ["$(loading~spin) HierarchyNet", "Loading the model"],
      ready: [
        `$(comment) HierarchyNet: ${path.basename(model)} · ${device}`,
        `Model: ${model}\nBack end: ${backend}\nDevice: ${device}`,
      ],
      failed: ["$(error) HierarchyNet: failed", message],
      missing: ["$(warning) HierarchyNet: no server", "Look for the server, or install it"],
    };
    [this.item.text, this.item.tooltip] = looks[state];
    this.item.command = state === "missing" ? "hierarchynet.restart" : "hierarchynet.showLog";
    this.item.backgroundColor =
      state === "failed" ? new ThemeColor("statusBarItem.errorBackground") : undefined;
  }

  dispose(): void {
    Disposable.from(this.item, this.listener).dispose();
  }

  private showBesideJava(): void {
    if (window.activeTextEditor?.document.languageId === "java") this.item.show();
    else this.item.hide();
  }
}
