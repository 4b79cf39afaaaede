/** The HTTP shapes that the recorder uses. */

export interface Durations {
  chunk_ms: number;
  lease_ms: number;
  poll_ms: number;
  interrupt_after_ms: number;
  max_recording_ms: number;
  limit_warning_ms: number;
  sleep_after_ms: number;
  unsaved_warning_ms: number;
  silent_input_ms: number;
}

export type Row = { id: string; start_ms: number; end_ms: number } & (
  | { kind: "speech"; text: string }
  | { kind: "unrecorded"; cause: "sleep" | "microphone" | "not_uploaded" }
  | { kind: "untranscribed"; failed: boolean }
  | { kind: "pause"; cause: "paused" | "interrupted"; duration_ms: number }
);

export interface Changes {
  rows: Row[];
  removed: string[];
  cursor: string;
  duration_ms: number;
}

export interface Problem {
  status: number;
  code: string;
  meeting_id?: string | null;
  capture_id?: string | null;
  device?: string | null;
}

export type StopCode = "taken_over" | "meeting_ended" | "capture_closed";
export type CloseReason = "paused" | "left" | "sleep" | "interrupted";
export type GapCause = "sleep" | "microphone";
