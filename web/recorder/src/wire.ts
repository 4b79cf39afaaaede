/** The HTTP shapes that the recorder uses, from the server's OpenAPI description. */

import type { components } from "./schema.d.ts";

export type Schemas = components["schemas"];

/** The server's time limits and intervals, without the two that only the server uses. */
export type Durations = Omit<Schemas["Durations"], "end_wait_ms" | "paused_retention_ms">;
export type Changes = Schemas["Changes"];
export type Row = Schemas["Row"];
export type Problem = Schemas["Problem"];
export type StopCode = Schemas["Stop"];
export type CloseReason = Schemas["CloseReason"];
export type GapCause = Schemas["Gap"];
export type UploadWay = Schemas["UploadWay"];
export type Reservation = Schemas["Reservation"];
export type BucketTarget = Extract<Reservation, { url: string }>;
