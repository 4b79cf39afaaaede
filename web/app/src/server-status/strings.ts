import type { Translated } from "../text/translated.ts";

export const en = {
  speech: {
    preparing: "Getting the speech model ready",
    unavailable: "Transcription is unavailable right now",
    catchesUp: "Recording works as usual, and the text catches up later.",
    download: "Speech model download",
    downloading:
      "The server is first downloading the speech model {{what}}. That happens only once.",
  },
  disk: {
    title: "The server’s disk is almost full",
    body: "{{size}} is left. Once it’s full, audio waits on each device. Tell the server’s administrator.",
  },
} as const;

export const ko: Translated<typeof en> = {
  speech: {
    preparing: "음성 인식 모델을 준비하고 있어요",
    unavailable: "지금은 음성 인식을 쓸 수 없어요",
    catchesUp: "녹음은 평소처럼 되고, 대화 기록은 나중에 채워져요.",
    download: "음성 인식 모델 다운로드",
    downloading: "서버에서 먼저 {{what}} 모델을 다운로드하고 있어요. 처음 한 번만 받아요.",
  },
  disk: {
    title: "서버 저장 공간이 얼마 남지 않았어요",
    body: "{{size}} 남았어요. 가득 차면 오디오가 각 기기에서 대기하게 돼요. 서버 관리자에게 알려 주세요.",
  },
};
