import type { Translated } from "../text/translated.ts";

export const en = {
  export: {
    label: "Export",
    copy: "Copy the minutes",
    copied: "Minutes copied",
    copyFailed: "The minutes weren’t copied",
    print: "Print or save as PDF",
    formats: {
      docx: "Word (.docx)",
      md: "Markdown (.md)",
      txt: "Plain text (.txt)",
      srt: "SRT subtitles (.srt)",
      vtt: "WebVTT subtitles (.vtt)",
      rttm: "Who spoke when (.rttm)",
      json: "JSON data (.json)",
    },
  },
} as const;

export const ko: Translated<typeof en> = {
  export: {
    label: "내보내기",
    copy: "회의록 복사",
    copied: "회의록을 복사했어요",
    copyFailed: "회의록을 복사하지 못했어요",
    print: "인쇄 또는 PDF 저장",
    formats: {
      docx: "Word 문서(.docx)",
      md: "마크다운(.md)",
      txt: "텍스트(.txt)",
      srt: "SRT 자막(.srt)",
      vtt: "WebVTT 자막(.vtt)",
      rttm: "화자별 발언 구간(.rttm)",
      json: "JSON 데이터(.json)",
    },
  },
};
