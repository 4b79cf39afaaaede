import { expect, test } from "vitest";
import { isTranscript } from "./transcript-file.ts";

test.each([
  ["UTF-8", Buffer.from("WEBVTT\n\n회의"), true],
  ["UTF-16 with its mark", Buffer.from("\ufeffWEBVTT", "utf16le"), true],
  ["UTF-16 in the other byte order", Buffer.from("\ufeffWEBVTT", "utf16le").swap16(), true],
  ["a Word document", Buffer.from("PK\x03\x04\x14\0\0\0"), true],
  ["WAV", Buffer.from("RIFF\x24\0\0\0WAVE"), false],
  ["MPEG audio that begins like a mark", Buffer.from([0xff, 0xfe, 0x90, 0x04, 0, 0]), false],
])("whether %s is a transcript", async (_kind, bytes, expected) => {
  expect(await isTranscript(new Blob([bytes]))).toBe(expected);
});
