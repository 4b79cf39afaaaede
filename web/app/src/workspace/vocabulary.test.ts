import { expect, test } from "vitest";
import { readVocabulary } from "./vocabulary.ts";

test("a pasted list loses its blank lines, spaces and repeats", () => {
  const text = ` Ieum \r\n\r\n${"이음".normalize("NFD")}\n이음\nAcme, Inc.\n`;
  expect(readVocabulary(text)).toEqual(["Ieum", "이음", "Acme, Inc."]);
});

test("a list is refused just past either limit", () => {
  const list = (count) => Array.from({ length: count }, (_, index) => `term${index}`).join("\n");
  expect(readVocabulary(list(100))).toHaveLength(100);
  expect(() => readVocabulary(list(101))).toThrow("vocabulary_limit");
  expect(readVocabulary("𠮷".repeat(50))).toHaveLength(1);
  expect(() => readVocabulary("a".repeat(51))).toThrow("vocabulary_limit");
});
