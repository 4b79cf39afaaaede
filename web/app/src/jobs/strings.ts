import type { Translated } from "../text/translated.ts";

export const en = {
  jobs: {
    title: "Failed and late jobs",
    emptyTitle: "All caught up",
    emptyBody: "Nothing has failed, and nothing is running late.",
    failed: "Failed",
    failedHint: "Those whose audio is kept can be tried again.",
    late: "Late",
    lateHint:
      "Waiting for over two minutes. The server may be busy, or a service that it needs down.",
    since: "Since {{time}}",
    attempts: "Attempts: {{number}}",
    retrying: "Trying again",
    queues: {
      speech: "Transcribing",
      minutes: "Writing the minutes",
      housekeeping: "Tidying up",
      imports: "Reading the file",
      webhooks: "Sending the webhook",
    },
  },
} as const;

export const ko: Translated<typeof en> = {
  jobs: {
    title: "실패하거나 밀린 작업",
    emptyTitle: "밀린 작업이 없어요",
    emptyBody: "모든 작업이 제때 처리되고 있어요.",
    failed: "실패",
    failedHint: "오디오가 보관된 회의는 다시 시도할 수 있어요.",
    late: "지연",
    lateHint: "2분 넘게 기다리고 있어요. 서버가 바쁘거나 필요한 서비스가 멈췄을 수 있어요.",
    since: "{{time}}부터",
    attempts: "{{number}}회 시도",
    retrying: "다시 시도하고 있어요",
    queues: {
      speech: "받아 적기",
      minutes: "회의록 작성",
      housekeeping: "데이터 정리",
      imports: "파일 읽기",
      webhooks: "웹훅 전송",
    },
  },
};
