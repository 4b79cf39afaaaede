import { ApiError } from "../api/client.ts";

const MAX_TERMS = 100;
const MAX_TERM_LENGTH = 50;

/** One term a line. */
export function readVocabulary(text: string): string[] {
  const lines = text.normalize().split("\n");
  const terms = [...new Set(lines.map((line) => line.trim()).filter(Boolean))];
  if (terms.length > MAX_TERMS || terms.some((term) => [...term].length > MAX_TERM_LENGTH)) {
    throw new ApiError("vocabulary_limit");
  }
  return terms;
}
