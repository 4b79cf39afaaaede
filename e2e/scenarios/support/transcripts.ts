/** Finished meetings that need no speech model: they are made from a transcript's text. */

import { createHash, randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import type { Device } from "../../harness/index.ts";
import { call } from "./team.ts";

export const PRICING = [
  "Mina Kim: Good morning, everybody.",
  "Mina Kim: We decided to raise the monthly price to twelve dollars.",
  "Tom Reed: I will send the budget report by tomorrow.",
  "Mina Kim: I will call the printer about the leaflets.",
];

/** Each of the `lines` is "Name: words". Gives the path of the meeting's page. */
export async function addTranscript(device: Device, fields: object, lines: string[]) {
  const cue = (line: string, index: number): string => {
    const minute = String(index).padStart(2, "0");
    return `00:${minute}:00.000 --> 00:${minute}:05.000\n<v ${line.replace(": ", ">")}\n`;
  };
  const data = Buffer.from(["WEBVTT\n", ...lines.map(cue)].join("\n"));
  const sha256 = createHash("sha256").update(data).digest("hex");
  const meeting = `/meetings/${randomUUID()}`;
  await call(device, "PUT", meeting, { backlog: true, ...fields });
  await call(device, "PUT", `${meeting}/import`, { name: "Call.vtt", bytes: data.length });
  await call(device, "PUT", `${meeting}/import/parts/0?sha256=${sha256}`, data);
  await call(device, "POST", `${meeting}/import/complete`);
  await expect.poll(() => call(device, "GET", meeting)).toMatchObject({ state: "done" });
  return meeting;
}
