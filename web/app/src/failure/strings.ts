import type { Translated } from "../text/translated.ts";

export const en = {
  failed: {
    transcription: {
      title: "Some audio couldn’t be transcribed",
      body: "The speech engine failed on it. The audio is being kept, so nothing has to be recorded again.",
      advice: "Retry, and if it fails again, tell the server’s administrator.",
    },
    no_words: {
      title: "People spoke, but few or no words came back",
      body: "The speech engine gave no text for most of the voice. The audio is being kept, so nothing has to be recorded again.",
      advice: "Ask the server’s administrator to check the speech model or service, then retry.",
    },
    damaged: {
      title: "Most of the audio can’t be found",
      body: "It is missing from the server’s storage, or damaged there. Ieum has deleted nothing.",
      advice:
        "Ask the server’s administrator to reconnect the storage or restore it from a backup, then retry.",
    },
    minutes: {
      title: "The minutes couldn’t be written",
      body: "The transcript is complete, and can be read and exported.",
      advice: "Retry, and if it fails again, tell the server’s administrator.",
    },
    ownerRetries: "The meeting’s owner can retry.",
    retry: "Retry",
    downloadPart: "Download part {{number}}",
    delete: "Delete audio",
    deleteTitle: "Delete the kept audio?",
    deleteBody:
      "What wasn’t transcribed is lost for good, and the minutes are written from the rest.",
    noMinutesTitle: "This meeting has no minutes",
    noMinutesBody: "They couldn’t be written. The transcript is all there.",
    writeMinutes: "Write the minutes",
  },
} as const;

export const ko: Translated<typeof en> = {
  failed: {
    transcription: {
      title: "일부 오디오를 글로 옮기지 못했어요",
      body: "음성 인식 중에 오류가 났어요. 오디오는 보관 중이라 다시 녹음하지 않아도 돼요.",
      advice: "다시 시도해 보고, 또 실패하면 서버 관리자에게 알려 주세요.",
    },
    no_words: {
      title: "말소리는 있는데 거의 받아 적지 못했어요",
      body: "음성 인식이 대부분의 말에 아무 글도 내놓지 않았어요. 오디오는 보관 중이라 다시 녹음하지 않아도 돼요.",
      advice: "서버 관리자에게 음성 인식 모델이나 서비스 점검을 요청한 뒤 다시 시도해 주세요.",
    },
    damaged: {
      title: "오디오 대부분을 찾을 수 없어요",
      body: "서버 저장소에서 사라졌거나 손상됐어요. 이음이 삭제한 것은 아니에요.",
      advice: "서버 관리자에게 저장소 연결이나 백업 복원을 요청한 뒤 다시 시도해 주세요.",
    },
    minutes: {
      title: "회의록을 만들지 못했어요",
      body: "대화 기록은 모두 있어서 읽거나 내보낼 수 있어요.",
      advice: "다시 시도해 보고, 또 실패하면 서버 관리자에게 알려 주세요.",
    },
    ownerRetries: "회의 소유자가 다시 시도할 수 있어요.",
    retry: "다시 시도",
    downloadPart: "{{number}}번째 녹음 다운로드",
    delete: "오디오 삭제",
    deleteTitle: "보관 중인 오디오를 삭제할까요?",
    deleteBody: "글로 옮기지 못한 부분은 영영 사라지고, 나머지 내용으로 회의록을 만들어요.",
    noMinutesTitle: "회의록이 없어요",
    noMinutesBody: "회의록을 만들지 못했어요. 대화 기록은 모두 남아 있어요.",
    writeMinutes: "회의록 만들기",
  },
};
