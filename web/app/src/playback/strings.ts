import type { Translated } from "../text/translated.ts";

export const en = {
  player: {
    label: "Audio",
    play: "Play",
    pause: "Pause playback",
    playFrom: "play from here",
    position: "Position",
    rate: "Speed: {{rate}}×",
    failed: "The audio couldn’t be loaded. Check your connection, and press Play again.",
    keptUntil: "Audio kept until {{date}}",
    menu: "More for the audio",
    download: "Download the audio",
    delete: "Delete the audio now",
    deleteBody:
      "The transcript and minutes stay, but nobody can play this meeting or transcribe it again. You can’t undo this.",
  },
  listen: {
    play: "Listen",
    stop: "Stop",
    failed: "The audio couldn’t be loaded. Check your connection, and try again.",
  },
  error: { audio_deleted: "The audio is no longer on the server." },
} as const;

export const ko: Translated<typeof en> = {
  player: {
    label: "오디오",
    play: "재생",
    pause: "재생 일시정지",
    playFrom: "여기부터 재생",
    position: "재생 위치",
    rate: "재생 속도: {{rate}}×",
    failed: "오디오를 불러오지 못했어요. 네트워크를 확인하고 다시 재생해 주세요.",
    keptUntil: "오디오 {{date}}까지 보관",
    menu: "오디오 메뉴",
    download: "오디오 다운로드",
    delete: "오디오 지금 삭제",
    deleteBody:
      "대화 기록과 회의록은 남지만, 재생하거나 다시 받아 적을 수 없게 돼요. 되돌릴 수 없어요.",
  },
  listen: {
    play: "듣기",
    stop: "멈추기",
    failed: "오디오를 불러오지 못했어요. 네트워크를 확인하고 다시 시도해 주세요.",
  },
  error: { audio_deleted: "오디오가 서버에 남아 있지 않아요." },
};
