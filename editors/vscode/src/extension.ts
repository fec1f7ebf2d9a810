// Starts `slc lsp` for SL and Java documents, and runs their programs.

import { dirname } from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

/** Extensions with a Java language server. Beside one, each error and item would show twice. */
const JAVA_SERVERS = ["redhat.java", "Oracle.oracle-java", "ASF.apache-netbeans-java", "georgewfraser.vscode-javac"];

let client: LanguageClient | undefined;
/** The last restart. Each waits for the one before, so that no server is left behind. */
let restarted = Promise.resolve();
let isWaitingForSl = false;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const restart = (): Promise<void> => {
    const next = (): Promise<void> => restartIn(context.extensionPath);
    return (restarted = restarted.then(next, next));
  };
  let didServeJava = servesJava();
  const followJava = async (): Promise<void> => {
    if (didServeJava !== servesJava()) {
      didServeJava = !didServeJava;
      await restart();
    }
  };
  context.subscriptions.push(
    vscode.commands.registerCommand("slc.restart", restart),
    vscode.commands.registerCommand("slc.run", run),
    vscode.extensions.onDidChange(followJava),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration(async (change): Promise<void> => {
      await (change.affectsConfiguration("slc.path") ? restart() : followJava());
    }),
    vscode.workspace.onDidOpenTextDocument(async (document): Promise<void> => {
      if (isWaitingForSl && document.languageId === "sl") {
        isWaitingForSl = false;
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

function program(): string {
  return vscode.workspace.getConfiguration("slc").get("path", "slc");
}

function servesJava(): boolean {
  const choice = vscode.workspace.getConfiguration("slc").get<string>("java", "auto");
  return choice === "auto" ? !JAVA_SERVERS.some((id) => vscode.extensions.getExtension(id)) : choice === "on";
}

async function hasSl(): Promise<boolean> {
  const isOpen = (): boolean => vscode.workspace.textDocuments.some((document) => document.languageId === "sl");
  return (await vscode.workspace.findFiles("**/*.sl", undefined, 1)).length > 0 || isOpen();
}

/**
 * Starts the server afresh in `cwd`. The client would otherwise choose the workspace, and Windows
 * looks for a program there before it looks on PATH.
 */
async function restartIn(cwd: string): Promise<void> {
  await deactivate();
  // The server checks the Java files of a folder that has no others, open or not.
  isWaitingForSl = !servesJava() && !(await hasSl());
  if (isWaitingForSl) {
    return;
  }
  const command = program();
  const documentSelector = (servesJava() ? ["sl", "java"] : ["sl"]).flatMap((language) =>
    ["file", "untitled"].map((scheme) => ({ scheme, language })),
  );
  const initializationOptions = { runCommand: vscode.workspace.isTrusted };
  const server = { command, args: ["lsp"], options: { cwd } };
  client = new LanguageClient("slc", server, { documentSelector, initializationOptions });
  try {
    await client.start();
  } catch (error) {
    void vscode.window.showErrorMessage(
      `Cannot run "${command} lsp": ${String(error)}. Install slc, or set slc.path.`,
    );
  }
}

/** Runs a file's `main` in a terminal. A lens gives its URI as text, a menu as it is, and the palette none. */
async function run(target?: string | vscode.Uri): Promise<void> {
  if (!vscode.workspace.isTrusted) {
    void vscode.window.showErrorMessage("slc runs no program in Restricted Mode. Trust the workspace first.");
    return;
  }
  const file =
    typeof target === "string" ? vscode.Uri.parse(target) : (target ?? vscode.window.activeTextEditor?.document.uri);
  if (file?.scheme !== "file") {
    void vscode.window.showErrorMessage("Save the program in a file first: slc runs what is on disk.");
    return;
  }
  if (!(await vscode.workspace.saveAll(false))) {
    void vscode.window.showErrorMessage("The program was not run, as some of its files could not be saved.");
    return;
  }
  const folder = vscode.workspace.getWorkspaceFolder(file);
  const cwd = folder?.uri.fsPath ?? dirname(file.fsPath);
  // No shell reads the path.
  const execution = new vscode.ProcessExecution(program(), ["run", file.fsPath], { cwd });
  const task = new vscode.Task({ type: "process" }, folder ?? vscode.TaskScope.Workspace, "run", "slc", execution);
  task.presentationOptions = { clear: true, focus: true };
  await vscode.tasks.executeTask(task);
}
