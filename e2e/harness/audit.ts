import { expect, test } from "@playwright/test";
import { type Measurement, measure } from "./measure.ts";
import type { Server } from "./server.ts";
import type { Witness } from "./witness/witness.ts";

export interface Audited {
  readonly witnesses: readonly Witness[];
  /** What its outbox held when a page died. */
  readonly reachedOutbox: readonly Int16Array[];
  /** Waits until the outbox is empty and the witnesses have reported. */
  settle(): Promise<void>;
}

export interface AuditOptions {
  /** It may then have taken the configuration's `crashCostMs` with it. */
  readonly pageDied?: boolean;
  /** Audio that is with its owner rather than on the server. */
  readonly downloaded?: Int16Array;
}

export type Trial = Measurement & { readonly fault: string };

/** Holds all that the server has against all that the devices captured. Nothing may be recording. */
export async function audit(
  fault: string,
  server: Server,
  devices: readonly Audited[],
  { pageDied, downloaded }: AuditOptions = {},
): Promise<void> {
  for (const device of devices) await device.settle();
  const result = measure({
    tabs: devices.flatMap(({ witnesses }) => witnesses.map((witness) => witness.hearings())),
    reachedOutbox: devices.flatMap(({ reachedOutbox }) => reachedOutbox),
    tracks: [...(await server.tracks()), ...(downloaded ? [downloaded] : [])],
  });
  const body = JSON.stringify({ fault, ...result } satisfies Trial);
  await test.info().attach("trial", { body, contentType: "application/json" });

  const mayLoseMs = pageDied ? test.info().config.metadata.crashCostMs : 0;
  expect(result.owedMs, "the witness heard the recording").toBeGreaterThan(2000);
  expect(result.lostMs, `captured audio that was lost, of ${body}`).toBeLessThanOrEqual(mayLoseMs);
  expect(result, body).toMatchObject({ lostFromOutboxMs: 0, doubledMs: 0, strayMs: 0 });
}
