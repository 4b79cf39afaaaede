import type { Translated } from "../text/translated.ts";

export const en = {
  retention: {
    meeting: "This meeting’s audio",
    setup: "Your meetings’ audio",
    setupHint: "You can change this later, for the workspace or for one meeting.",
    choices: {
      workspace: "As its workspace is set",
      delete: "Delete it after the minutes",
      keep: "Keep it for a while",
    },
    days: "Days to keep it",
    fate: {
      workspace: "The audio is deleted after the minutes, unless the workspace keeps it.",
      delete:
        "The audio is deleted for good, and the text stays. Only stretches whose words couldn’t be made out are kept for a while.",
      keep: "The audio is kept for {{days}} after the end, to be played or transcribed again. Then it is deleted.",
    },
    ifEnded: "If you end it:",
    partKept: "Audio kept in part",
    partTitle: "Only part of the audio is kept",
    partBody:
      "The rest had already been deleted, and is silent in the download. What is left is kept until {{date}}.",
    tooLateTitle: "The audio wasn’t kept",
    tooLateBody: "This meeting had been ended elsewhere, and its audio was already deleted.",
  },
} as const;

export const ko: Translated<typeof en> = {
  retention: {
    meeting: "이 회의의 오디오",
    setup: "회의 오디오",
    setupHint: "나중에 워크스페이스 설정에서, 또는 회의마다 바꿀 수 있어요.",
    choices: {
      workspace: "워크스페이스 설정대로",
      delete: "회의록을 만든 뒤 삭제",
      keep: "일정 기간 보관",
    },
    days: "보관 기간(일)",
    fate: {
      workspace: "워크스페이스가 오디오를 보관하지 않으면 회의록을 만든 뒤 삭제해요.",
      delete: "오디오는 완전히 삭제되고 글만 남아요. 알아듣지 못한 구간만 얼마 동안 보관해요.",
      keep: "오디오는 회의가 끝난 뒤 {{days}} 동안 재생하거나 다시 받아 적을 수 있고, 그 뒤 삭제돼요.",
    },
    ifEnded: "종료할 경우:",
    partKept: "오디오 일부만 보관 중",
    partTitle: "오디오의 일부만 보관 중이에요",
    partBody:
      "나머지는 이미 삭제되어 내려받은 파일에서 무음으로 나와요. 남은 오디오는 {{date}}까지 보관해요.",
    tooLateTitle: "오디오를 보관하지 못했어요",
    tooLateBody: "다른 곳에서 회의가 먼저 종료되어 오디오가 이미 삭제됐어요.",
  },
};
