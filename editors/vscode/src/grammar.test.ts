// Runs the grammar through the tokenizer that Visual Studio Code uses.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, type IRawGrammar, parseRawGrammar, Registry } from "vscode-textmate";

/** A line, one of its tokens, and that token's innermost scope. */
const cases: [string, string, string][] = [
  ["void swap(ref int a)", "ref", "storage.modifier"],
  ["int ref = 1;", "ref", "variable.other"],
  ["f(ref (x));", "ref", "entity.name.function"],
  ["string s;", "string", "support.type"],
  ["List list = null;", "list", "variable.other"],
  ["integer = $int;", "integer", "variable.other"],
  ["integer = $int;", "$int", "variable.other"],
  ["x1 = 0x1.8p-3f;", "0x1.8p-3f", "constant.numeric"],
  ["x1 = 1_000L;", "x1", "variable.other"],
  ['"a\\"//b" + größe', '\\"', "constant.character.escape"],
  ['"a\\"//b" + größe', "größe", "variable.other"],
  ["/**/ return;", "return", "keyword.control"],
  ["default: break;", "default", "keyword.control"],
  ["default void run() {}", "default", "storage.modifier"],
  ["default -> 1;", "default", "keyword.control"],
  ["enum Suit {}", "enum", "storage.type"],
  ["record Pair<T>(T a) {}", "record", "storage.type"],
  ["Entry record = null;", "record", "variable.other"],
  ["@interface Tag {}", "@interface", "storage.type"],
  ["non-sealed class A {}", "non-sealed", "storage.modifier"],
  ["sealed interface S permits A {}", "permits", "storage.modifier"],
  ["int permits = 1;", "permits", "variable.other"],
  ["var n = 1;", "var", "storage.type"],
  ["yield -1;", "yield", "keyword.control"],
  ["Thread.yield();", "yield", "entity.name.function"],
  ["case Long n when n > 0 -> 1;", "when", "keyword.control"],
  ["long when = 0;", "when", "variable.other"],
  ["exports a.b to c;", "to", "keyword.other"],
  ["copy(from, to);", "to", "variable.other"],
  ["import module java.base;", "module", "keyword.other"],
  ["list<Long> all;", "list", "support.type"],
  ['s = """', '"""', "string.quoted.triple"],
];

void test("tokens get their scopes", async (): Promise<void> => {
  await loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const path = "syntaxes/sl.tmLanguage.json";
  const registry = new Registry({
    onigLib: Promise.resolve({ createOnigScanner, createOnigString }),
    loadGrammar: (): Promise<IRawGrammar> => Promise.resolve(parseRawGrammar(readFileSync(path, "utf8"), path)),
  });
  const grammar = await registry.loadGrammar("source.sl");
  assert.ok(grammar);
  for (const [line, text, scope] of cases) {
    const { tokens } = grammar.tokenizeLine(line, INITIAL);
    const token = tokens.find((it): boolean => line.slice(it.startIndex, it.endIndex) === text);
    assert.equal(token?.scopes.at(-1), `${scope}.sl`, `${text} in ${line}`);
  }
});
