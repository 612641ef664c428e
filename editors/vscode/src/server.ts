// The language server's life: found, started, installed and stopped, one step at a time.

import { EventEmitter, workspace } from "vscode";
import {
  DidChangeConfigurationNotification,
  LanguageClient,
  State,
} from "vscode-languageclient/node";
import { provideCodeActions } from "./actions";
import { findServer } from "./discovery";
import { install, offerInstall } from "./install";
import { linklessMessages, log, reasonOf, report } from "./messages";
import { WORKING_FOLDER } from "./programs";
import type { Status, StatusItem } from "./status";
import { venvInUse } from "./storage";

export const JAVA_FILES = ["file", "untitled"].map((scheme) => ({ scheme, language: "java" }));

export class Server {
  private client: LanguageClient | undefined;
  private steps: Promise<void> = Promise.resolve();
  private readonly statusChanged = new EventEmitter<void>();
  readonly onDidChangeStatus = this.statusChanged.event;

  constructor(
    private readonly storage: string,
    private readonly statusItem: StatusItem,
  ) {}

  /** Waits out a start that is under way. */
  async running(): Promise<LanguageClient | undefined> {
    await this.steps;
    return this.client?.isRunning() ? this.client : undefined;
  }

  restart(): Promise<void> {
    return this.stopThen(() => this.start());
  }

  install(): Promise<void> {
    return this.stopThen(async () => {
      await install(this.storage).catch(report);
      await this.start();
    });
  }

  /** The server answers by asking for each workspace folder's settings. */
  async announceSettings(): Promise<void> {
    const client = await this.running();
    await client?.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error) => log.warn(reasonOf(error)));
  }

  private stopThen(step: () => Promise<void>): Promise<void> {
    this.steps = this.steps.then(async () => {
      this.setStatus({ state: "loading" });
      await this.stop();
      await step().catch((error) => {
        this.setStatus({ state: "failed", message: reasonOf(error) });
        report(error);
      });
    });
    return this.steps;
  }

  private async start(): Promise<void> {
    const command = await findServer(await venvInUse(this.storage));
    if (command) {
      this.client = this.createClient(command);
      await this.client.start();
    } else {
      this.setStatus({ state: "missing" });
      void offerInstall();
    }
  }

  private createClient(command: string): LanguageClient {
    const client: LanguageClient = new LanguageClient(
      "hierarchynet",
      "HierarchyNet",
      { command, options: { cwd: WORKING_FOLDER } },
      {
        documentSelector: JAVA_FILES,
        outputChannel: log,
        initializationOptions: () => ({
          settings: workspace.getConfiguration().get("hierarchynet"),
          trusted: workspace.isTrusted,
          status: true,
        }),
        connectionOptions: { messageStrategy: linklessMessages },
        middleware: {
          provideCodeActions: (...request) => provideCodeActions(client, ...request),
          resolveCodeAction: (action) => action, // its command resolves it
        },
      },
    );
    client.onNotification("hierarchynet/status", (status: Status) => this.setStatus(status));
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped && client === this.client) {
        this.setStatus({ state: "failed", message: "The server stopped." });
      }
    });
    return client;
  }

  private setStatus(status: Status): void {
    this.statusItem.set(status);
    this.statusChanged.fire();
  }
}
