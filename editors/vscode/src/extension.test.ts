// Runs the extension against stand-ins for the editor and the client library.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as path from "node:path";
import { test } from "node:test";
import { compileFunction } from "node:vm";
import { transformSync } from "esbuild";
import type { Executable } from "vscode-languageclient/node";

type Handler = (argument?: unknown) => Promise<void>;

interface ClientOptions {
  documentSelector: { language: string }[];
  initializationOptions: { runCommand: boolean };
}

interface Setup {
  isTrusted?: boolean;
  installed?: string[];
  settings?: Record<string, string>;
}

/** What the extension has done. */
interface Effects {
  started: { server: Executable; languages: string; hasLens: boolean }[];
  ran: unknown[];
  errors: string[];
  handlers: Record<string, Handler>;
  open: (languageId: string) => Promise<void>;
}

async function activate({ isTrusted = true, installed = [], settings = {} }: Setup): Promise<Effects> {
  const textDocuments: object[] = [];
  const open = (languageId: string): Promise<void> => {
    textDocuments.push({ languageId });
    return effects.handlers.open({ languageId });
  };
  const effects: Effects = { started: [], ran: [], errors: [], handlers: {}, open };
  const on = (event: string) => (handler: Handler): Handler => (effects.handlers[event] = handler);
  const vscode = {
    commands: { registerCommand: (name: string, handler: Handler): Handler => on(name)(handler) },
    extensions: { onDidChange: on("extensions"), getExtension: (id: string): boolean => installed.includes(id) },
    window: { showErrorMessage: (message: string): number => effects.errors.push(message) },
    workspace: {
      isTrusted,
      textDocuments,
      onDidChangeConfiguration: on("configuration"),
      onDidGrantWorkspaceTrust: on("trust"),
      onDidOpenTextDocument: on("open"),
      findFiles: (): string[] => [],
      saveAll: (): number => effects.ran.push("save"),
      getWorkspaceFolder: (): object => ({ uri: { fsPath: "/project" } }),
      getConfiguration: (): object => ({ get: (key: string, fallback: string): string => settings[key] ?? fallback }),
    },
    Uri: { parse: (uri: string): object => ({ scheme: uri.split(":")[0], fsPath: uri.split("://")[1] }) },
    ProcessExecution: Array,
    Task: Array,
    tasks: { executeTask: (task: unknown[]): number => effects.ran.push(task[4]) },
  };
  class LanguageClient {
    constructor(
      _: string,
      private readonly server: Executable,
      private readonly options: ClientOptions,
    ) {}
    start = (): number => {
      const languages = [...new Set(this.options.documentSelector.map((it) => it.language))].join(" ");
      return effects.started.push({
        server: this.server,
        languages,
        hasLens: this.options.initializationOptions.runCommand,
      });
    };
    isRunning = (): boolean => false;
  }
  const { code } = transformSync(readFileSync("src/extension.ts", "utf8"), { loader: "ts", format: "cjs" });
  const loaded = { exports: {} as { activate: (context: object) => Promise<void> } };
  const load = compileFunction(code, ["module", "require"]) as (...values: unknown[]) => void;
  load(loaded, (name: string): object => ({ vscode, "node:path": path })[name] ?? { LanguageClient });
  await loaded.exports.activate({ subscriptions: [], extensionPath: "/extensions/slc" });
  return effects;
}

const languages = (effects: Effects): string[] => effects.started.map((it) => it.languages);

void test("the server never starts in the workspace", async (): Promise<void> => {
  const { started, handlers } = await activate({});
  await handlers["slc.restart"]();
  const server = { command: "slc", args: ["lsp"], options: { cwd: "/extensions/slc" } };
  assert.deepEqual(started.map((it) => it.server), [server, server]);
});

void test("Java is left to another extension, unless the setting says otherwise", async (): Promise<void> => {
  assert.deepEqual(languages(await activate({})), ["sl java"]);
  assert.deepEqual(languages(await activate({ settings: { java: "off" } })), []);
  const installed = ["redhat.java"];
  assert.deepEqual(languages(await activate({ installed, settings: { java: "on" } })), ["sl java"]);

  const beside = await activate({ installed });
  await beside.open("java");
  assert.deepEqual(languages(beside), []);
  await beside.open("sl");
  await beside.open("sl");
  installed.pop();
  await beside.handlers.extensions();
  assert.deepEqual(languages(beside), ["sl", "sl java"]);
});

void test("a saved program runs only in a trusted workspace", async (): Promise<void> => {
  const trusted = await activate({});
  await trusted.handlers["slc.run"]("file:///project/a b/Main.java");
  await trusted.handlers["slc.run"]("untitled:Untitled-1");
  assert.deepEqual(trusted.ran, ["save", ["slc", ["run", "/project/a b/Main.java"], { cwd: "/project" }]]);
  assert.deepEqual([trusted.started[0].hasLens, trusted.errors.length], [true, 1]);

  const restricted = await activate({ isTrusted: false });
  await restricted.handlers["slc.run"]("file:///project/Main.java");
  assert.deepEqual([restricted.started[0].hasLens, restricted.ran, restricted.errors.length], [false, [], 1]);
});
