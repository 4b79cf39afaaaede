import type { Translated } from "../text/translated.ts";

export const en = {
  strip: {
    unclear: "Unclear",
    label: "Timeline",
    speech: "Speech",
    silence: "Silence",
    untranscribed: "Not transcribed yet",
    unrecorded: "Not recorded",
    damaged: "Missing",
    not_uploaded: "Not uploaded yet",
    paused: "Pauses",
  },
} as const;

export const ko: Translated<typeof en> = {
  strip: {
    unclear: "불분명",
    label: "타임라인",
    speech: "대화",
    silence: "무음",
    untranscribed: "변환 전",
    unrecorded: "녹음 안 됨",
    damaged: "누락",
    not_uploaded: "업로드 전",
    paused: "멈춤",
  },
};
