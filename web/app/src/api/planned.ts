/** The parts of the API that its description does not have yet. */

import type { components, paths as described } from "@ieum/recorder/schema";

type Old = components["schemas"];
type Item = {
  text: string;
  rows: string[];
  topic?: string;
  owner?: string;
  due?: string;
  done?: boolean;
};
type Source = "excerpts" | "fallback" | "model" | "edited";
type Written = {
  title?: string;
  summary: Item[];
  decisions: Item[];
  actions: Item[];
  questions: Item[];
};

export interface Planned {
  Config: Old["Config"] & { minutes_model: boolean; models: string[] };
  Meeting: Old["Meeting"] & {
    audio_until: number | null;
    import: null | {
      name: string;
      bytes: number;
      stage: "uploading" | "decoding" | "decoded" | "failed";
      failure: null | "no_audio" | "unreadable" | "too_long" | "no_ffmpeg";
    };
  };
  MeetingList: { meetings: Planned["Meeting"][]; next: string | null };
  Minutes: Written;
  MinutesItem: Item;
  MeetingMinutes: Written &
    Pick<Old["MeetingMinutes"], "nothing_heard" | "revision" | "unrecorded" | "untranscribed"> & {
      source: Source;
      created_at: number;
      newer_revision: number | null;
    };
  Note: { id: string; at_ms: number; text: string };
  Hit: {
    meeting_id: string;
    row_id: string | null;
    text: string;
    kind: "title" | "speech" | "minutes" | "note";
    title: string;
    created_at: number;
    parts: { text: string; hit: boolean }[];
  };
  Template:
    | { kind: "general" | "stand_up" | "interview" }
    | { kind: "custom"; instructions: string };
  WorkspaceSettings: {
    id: string;
    name: string;
    keep_audio_days: number;
    template: Planned["Template"];
  };
}

type Op<Path extends object, Answer, Body = undefined, Query = never> = {
  parameters: { path: Path; query?: Query };
  responses: [Answer] extends [undefined]
    ? { 204: { content?: never } }
    : { 200: { content: { "application/json": Answer } } };
} & ([Body] extends [undefined]
  ? { requestBody?: never }
  : { requestBody: { content: { "application/json": Body } } });
type Bare<Answer, Query = never> = {
  parameters: { query?: Query };
  responses: { 200: { content: { "application/json": Answer } } };
};
type M = { meeting: string };
type Meeting = Planned["Meeting"];
type Minutes = Planned["MeetingMinutes"];

interface Added {
  "/api/v1/config": { get: Bare<Planned["Config"]> };
  "/api/v1/search": {
    get: Bare<{ hits: Planned["Hit"][]; more: boolean }, { q: string; limit?: number }>;
  };
  "/api/v1/workspaces/{workspace}": {
    get: Op<{ workspace: string }, Planned["WorkspaceSettings"]>;
    patch: Op<
      { workspace: string },
      Planned["WorkspaceSettings"],
      Partial<Planned["WorkspaceSettings"]>
    >;
  };
  "/api/v1/meetings": { get: Bare<Planned["MeetingList"], { after?: string }> };
  "/api/v1/meetings/{meeting}": {
    get: Op<M, Meeting>;
    put: Op<M, Meeting, Old["CreateMeeting"]>;
    patch: Op<M, Meeting, Old["RenameMeeting"]>;
    delete: Op<M, undefined>;
  };
  "/api/v1/meetings/{meeting}/retry": { post: Op<M, Meeting> };
  "/api/v1/meetings/{meeting}/audio": { delete: Op<M, Meeting> };
  "/api/v1/meetings/{meeting}/transcribe": {
    post: Op<M, Meeting, { language: string; model?: string }>;
  };
  "/api/v1/meetings/{meeting}/minutes": {
    get: Op<M, Minutes, undefined, { revision?: number }>;
    put: Op<M, Minutes, Written & { base_revision: number }>;
  };
  "/api/v1/meetings/{meeting}/minutes/actions/{index}": {
    put: Op<M & { index: number }, Minutes, { revision: number; done: boolean }>;
  };
  "/api/v1/meetings/{meeting}/minutes/revisions": {
    get: Op<M, { revisions: { revision: number; source: Source; created_at: number }[] }>;
  };
  "/api/v1/meetings/{meeting}/minutes/regenerate": {
    post: Op<M, Meeting, { template?: Planned["Template"] }>;
  };
  "/api/v1/meetings/{meeting}/rows/{row}": {
    patch: Op<M & { row: string }, undefined, { text: string }>;
  };
  "/api/v1/meetings/{meeting}/notes": { get: Op<M, { notes: Planned["Note"][] }> };
  "/api/v1/meetings/{meeting}/notes/{note}": {
    patch: Op<M & { note: string }, undefined, { text: string }>;
    delete: Op<M & { note: string }, undefined>;
  };
  "/api/v1/meetings/{meeting}/import": {
    put: Op<M, { part_bytes: number; missing: number[] }, { name: string; bytes: number }>;
  };
  "/api/v1/meetings/{meeting}/import/parts/{index}": {
    put: Op<M & { index: number }, undefined, number[], { sha256: string }>;
  };
  "/api/v1/meetings/{meeting}/import/complete": { post: Op<M, Meeting> };
}

export type paths = Omit<described, keyof Added> & Added;
