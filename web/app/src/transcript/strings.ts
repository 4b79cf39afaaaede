import type { Translated } from "../text/translated.ts";

export const en = {
  transcript: {
    title: "Transcript",
    listening: "Listening. Text appears shortly after it’s spoken.",
    empty: "No text yet.",
    emptyEnded: "No speech was found.",
    offline: "The transcript appears when the server can be reached.",
    latest: "Jump to latest",
    paused: "Paused for {{duration}}",
    interrupted: "Interrupted for {{duration}}",
    sleep: "Not recorded for {{duration}}: the device was asleep or locked",
    microphone: "Not recorded for {{duration}}: no microphone",
    not_uploaded: "Not uploaded yet: {{duration}} still on the recording device",
    damaged: "Missing for {{duration}}: the audio is damaged or lost",
    overloaded: "Not recorded for {{duration}}: the device was too busy",
    not_in_file: "Not recorded for {{duration}}: the file has no audio here",
    pending: "Transcribing…",
    failed: "{{duration}} couldn’t be transcribed",
  },
} as const;

export const ko: Translated<typeof en> = {
  transcript: {
    title: "대화 기록",
    listening: "듣고 있어요. 말한 내용이 잠시 뒤 글로 나타나요.",
    empty: "아직 기록된 대화가 없어요.",
    emptyEnded: "기록된 대화가 없어요.",
    offline: "서버에 연결되면 대화 기록이 나타나요.",
    latest: "최신 대화로",
    paused: "{{duration}} 동안 일시정지",
    interrupted: "{{duration}} 동안 중단됨",
    sleep: "{{duration}} 동안 녹음 안 됨: 기기 절전 또는 잠금",
    microphone: "{{duration}} 동안 녹음 안 됨: 마이크 연결 끊김",
    not_uploaded: "업로드 전: {{duration}} 분량이 녹음한 기기에 남아 있음",
    damaged: "{{duration}} 분량 누락: 오디오 손상 또는 유실",
    overloaded: "{{duration}} 동안 녹음 안 됨: 기기 과부하",
    not_in_file: "{{duration}} 동안 녹음 안 됨: 파일에 소리가 없는 구간",
    pending: "받아 적는 중…",
    failed: "{{duration}} 분량을 글로 옮기지 못함",
  },
};
