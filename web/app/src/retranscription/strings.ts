import type { Translated } from "../text/translated.ts";

export const en = {
  retranscription: {
    open: "Transcribe again",
    title: "Transcribe this meeting again?",
    body: "The transcript stays until the new one is ready. Corrections, notes and the minutes’ citations carry over.",
    model: "Speech model",
    autoModel: "Best for each language",
    defaultModel: "{{name}} (default)",
    runningTitle: "Transcribing again",
    runningBody: "This transcript stays until the new one is ready. You can leave this page.",
    failedTitle: "No new transcript was made",
    failure: {
      model:
        "Nothing changed, because the speech model couldn’t be loaded. Try another, or tell the server’s administrator.",
      engine:
        "Nothing changed, because the speech engine failed on some of the audio. Try again later, or tell the server’s administrator.",
      no_words:
        "Nothing changed, because the speech engine gave no text for most of the voice. Try another language or model.",
    },
  },
} as const;

export const ko: Translated<typeof en> = {
  retranscription: {
    open: "다시 받아 적기",
    title: "이 회의를 다시 받아 적을까요?",
    body: "새 대화 기록이 완성될 때까지 지금 기록은 그대로 있어요. 직접 고친 문장과 메모, 회의록의 인용 위치는 새 기록으로 이어져요.",
    model: "음성 인식 모델",
    autoModel: "언어별로 가장 정확한 모델",
    defaultModel: "{{name}} (기본)",
    runningTitle: "다시 받아 적고 있어요",
    runningBody: "새 대화 기록이 완성될 때까지 지금 기록이 보여요. 이 페이지를 닫아도 괜찮아요.",
    failedTitle: "다시 받아 적지 못했어요",
    failure: {
      model:
        "음성 인식 모델을 불러오지 못해 아무것도 바뀌지 않았어요. 다른 모델을 고르거나 서버 관리자에게 알려 주세요.",
      engine:
        "음성 인식 중에 오류가 나서 아무것도 바뀌지 않았어요. 나중에 다시 시도하거나 서버 관리자에게 알려 주세요.",
      no_words:
        "대부분의 말을 받아 적지 못해 아무것도 바뀌지 않았어요. 다른 언어나 모델을 골라 보세요.",
    },
  },
};
