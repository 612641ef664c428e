// Paints the server's heat map over the member at the cursor.

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { log, reasonOf } from "./messages";
import { JAVA_FILES, type Server } from "./server";

interface Heat {
  range: lsp.Range;
  subtrees: { range: lsp.Range; rank: number; share: number }[];
  spans: { range: lsp.Range; level: number }[];
}

const REQUEST = new lsp.RequestType<lsp.TextDocumentPositionParams, Heat | null, void>(
  "hierarchynet/heatMap",
);
const PAUSE_MS = 150;

export class HeatMap implements vscode.Disposable {
  private readonly levels = [1, 2, 3, 4, 5].map((level) =>
    vscode.window.createTextEditorDecorationType({
      backgroundColor: new vscode.ThemeColor(`hierarchynet.heat${level}`),
      borderColor: new vscode.ThemeColor("hierarchynet.heatBorder"),
      borderStyle: "solid",
      borderWidth: `0 0 ${Math.floor(level / 2)}px 0`,
      borderRadius: "2px",
    }),
  );
  private readonly labels = vscode.window.createTextEditorDecorationType({
    after: { color: new vscode.ThemeColor("hierarchynet.heatLabel"), margin: "0 0 0 2ch" },
  });
  private readonly listeners: vscode.Disposable[];
  private enabled = false;
  private painted: { editor: vscode.TextEditor; member: vscode.Range } | undefined;
  private timer: NodeJS.Timeout | undefined;
  private request: vscode.CancellationTokenSource | undefined;

  constructor(private readonly server: Server) {
    this.listeners = [
      server.onDidChangeStatus(() => this.refresh()),
      vscode.window.onDidChangeActiveTextEditor(() => this.refresh()),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        const active = vscode.window.activeTextEditor?.document;
        if (document === active && contentChanges.length > 0) this.refresh();
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor !== vscode.window.activeTextEditor) return;
        if (!this.painted?.member.contains(textEditor.selection.active)) this.refresh();
      }),
    ];
  }

  toggle(): void {
    this.enabled = !this.enabled;
    this.refresh();
    vscode.window.setStatusBarMessage(
      this.enabled ? "Heat map on, for the method at the cursor" : "Heat map off",
      4000,
    );
  }

  dispose(): void {
    this.clear();
    vscode.Disposable.from(...this.listeners, ...this.levels, this.labels).dispose();
  }

  /** Clears at once and drops any answer on its way, so that no old map lies over new text. */
  private refresh(): void {
    this.clear();
    const editor = vscode.window.activeTextEditor;
    if (!this.enabled || !editor || !vscode.languages.match(JAVA_FILES, editor.document)) return;
    this.request = new vscode.CancellationTokenSource();
    const { token } = this.request;
    this.timer = setTimeout(() => {
      this.show(editor, token).catch((error) => {
        if (!token.isCancellationRequested) log.warn(`No heat map: ${reasonOf(error)}`);
      });
    }, PAUSE_MS);
  }

  private clear(): void {
    clearTimeout(this.timer);
    this.request?.cancel();
    for (const type of [...this.levels, this.labels]) this.painted?.editor.setDecorations(type, []);
    this.painted = undefined;
  }

  private async show(editor: vscode.TextEditor, token: vscode.CancellationToken): Promise<void> {
    const client = await this.server.running();
    if (!client) return;
    const params = client.code2ProtocolConverter.asTextDocumentPositionParams(
      editor.document,
      editor.selection.active,
    );
    const heat = await client.sendRequest(REQUEST, params, token);
    if (!heat || token.isCancellationRequested) return;
    const { asRange } = client.protocol2CodeConverter;
    this.levels.forEach((type, index) => {
      const spans = heat.spans.filter(({ level }) => level === index + 1);
      editor.setDecorations(
        type,
        spans.map(({ range }) => asRange(range)),
      );
    });
    editor.setDecorations(this.labels, labelsOf(heat, editor.document));
    this.painted = { editor, member: asRange(heat.range) };
  }
}

/** One label a line, with the rank and share of each subtree that starts there, left to right. */
function labelsOf(heat: Heat, document: vscode.TextDocument): vscode.DecorationOptions[] {
  const lines = new Map<number, string[]>();
  const subtrees = heat.subtrees.toSorted(
    (a, b) => a.range.start.character - b.range.start.character,
  );
  for (const { range, rank, share } of subtrees) {
    const { line } = range.start;
    const percent = Math.round(share * 100) || "<1";
    lines.set(line, [...(lines.get(line) ?? []), `#${rank} · ${percent}%`]);
  }
  return [...lines].map(([line, labels]) => {
    const { end } = document.lineAt(line).range;
    const renderOptions = { after: { contentText: labels.join(", ") } };
    return { range: new vscode.Range(end, end), renderOptions };
  });
}
