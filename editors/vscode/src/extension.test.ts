// Runs the extension against stand-ins for the editor and the client library.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { compileFunction } from "node:vm";
import { transformSync } from "esbuild";
import type { Executable } from "vscode-languageclient/node";

void test("the server never starts in the workspace", async (): Promise<void> => {
  const started: Executable[] = [];
  const commands: (() => Promise<void>)[] = [];
  const vscode = {
    commands: {
      registerCommand: (_: string, run: () => Promise<void>): number => commands.push(run),
    },
    workspace: {
      onDidChangeConfiguration: (): void => undefined,
      getConfiguration: (): object => ({ get: (_: string, fallback: string): string => fallback }),
    },
  };
  class LanguageClient {
    constructor(
      _: string,
      private readonly server: Executable,
    ) {}
    start = (): number => started.push(this.server);
    isRunning = (): boolean => false;
  }
  const { code } = transformSync(readFileSync("src/extension.ts", "utf8"), { loader: "ts", format: "cjs" });
  const loaded = { exports: {} as { activate: (context: object) => Promise<void> } };
  const load = compileFunction(code, ["module", "require"]) as (...values: unknown[]) => void;
  load(loaded, (name: string): object => (name === "vscode" ? vscode : { LanguageClient }));

  await loaded.exports.activate({ subscriptions: [], extensionPath: "/extensions/slc" });
  await commands[0]();
  const server = { command: "slc", args: ["lsp"], options: { cwd: "/extensions/slc" } };
  assert.deepEqual(started, [server, server]);
});
