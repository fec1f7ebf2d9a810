// Starts `slc lsp` for SL documents.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const restart = (): Promise<void> => restartIn(context.extensionPath);
  context.subscriptions.push(
    vscode.commands.registerCommand("slc.restart", restart),
    vscode.workspace.onDidChangeConfiguration(async (change): Promise<void> => {
      if (change.affectsConfiguration("slc.path")) {
        await restart();
      }
    }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) {
    await stopping.dispose();
  }
}

/**
 * Starts the server afresh in `cwd`. The client would otherwise choose the workspace, and Windows
 * looks for a program there before it looks on PATH.
 */
async function restartIn(cwd: string): Promise<void> {
  await deactivate();
  const command = vscode.workspace.getConfiguration("slc").get("path", "slc");
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "sl" }));
  client = new LanguageClient("slc", { command, args: ["lsp"], options: { cwd } }, { documentSelector });
  try {
    await client.start();
  } catch (error) {
    void vscode.window.showErrorMessage(
      `Cannot run "${command} lsp": ${String(error)}. Install slc, or set slc.path.`,
    );
  }
}
