import type { Translated } from "../text/translated.ts";

export const en = {
  finalPass: {
    keep: "Keep the live text",
    keepTitle: "Keep the live text?",
    keepBody:
      "The more accurate transcript is given up, and the minutes are written now from the text that you see.",
    failedTitle: "The faster model’s text stands",
    failure: {
      model: "The server couldn’t get the more accurate speech model ready.",
      memory: "The server has too little memory for the more accurate speech model.",
      wait: "The more accurate speech model took longer than the server allows.",
      engine: "The more accurate speech model couldn’t transcribe some of the audio.",
    },
    consequence: "The transcript may have more mistakes.",
    cancelled: "The live text was kept.",
    models: "Transcribed with {{names}}.",
  },
} as const;

export const ko: Translated<typeof en> = {
  finalPass: {
    keep: "실시간 기록 그대로 쓰기",
    keepTitle: "실시간 기록을 그대로 쓸까요?",
    keepBody: "더 정확한 대화 기록은 만들지 않고, 지금 보이는 기록으로 바로 회의록을 만들어요.",
    failedTitle: "빠른 모델로 받아 적은 기록이에요",
    failure: {
      model: "서버에서 더 정확한 음성 인식 모델을 준비하지 못했어요.",
      memory: "서버 메모리가 부족해 더 정확한 음성 인식 모델을 쓰지 못했어요.",
      wait: "더 정확한 음성 인식 모델이 정해진 시간 안에 끝내지 못했어요.",
      engine: "더 정확한 음성 인식 모델이 오디오 일부를 받아 적지 못했어요.",
    },
    consequence: "틀린 곳이 더 많을 수 있어요.",
    cancelled: "실시간 기록을 그대로 남겼어요.",
    models: "음성 인식 모델: {{names}}",
  },
};
