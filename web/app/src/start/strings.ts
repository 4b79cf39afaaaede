import type { Translated } from "../text/translated.ts";

export const en = {
  start: {
    heading: "New meeting",
    title: "Title",
    titlePlaceholder: "What’s this meeting about?",
    language: "Meeting language",
    languages: { auto: "Detect automatically", ko: "Korean", en: "English" },
    choices: { members: "Options · Every member sees it", private: "Options · Only you see it" },
    button: "Start recording",
    starting: "Starting…",
    insecure_context: {
      title: "Recording needs a secure connection",
      body: "Browsers only allow the microphone over HTTPS, and this page came over plain HTTP. Open Ieum at localhost on the machine that runs it, or ask its administrator to put it behind an HTTPS proxy such as Caddy or Tailscale Serve.",
    },
    old_browser: {
      title: "This browser can’t record",
      body: "Use a recent version of Chrome, Edge, Firefox or Safari.",
    },
  },
  inProgress: {
    title: "You have a meeting in progress",
    paused: "“{{title}}” is paused. Resume it, or end it and start a new one.",
    live: "“{{title}}” is being recorded on {{device}}. Open it, or end it and start a new one.",
    otherTab:
      "“{{title}}” is being recorded in another tab. Open it, or end it and start a new one.",
    full: "“{{title}}” has reached the length limit. Open it, or end it and start a new one.",
    unknown: "One of your meetings is paused. Resume it, or end it and start a new one.",
    resume: "Resume it",
    open: "Open it",
    replace: "End it and start anew",
  },
} as const;

export const ko: Translated<typeof en> = {
  start: {
    heading: "새 회의",
    title: "제목",
    titlePlaceholder: "어떤 회의인가요?",
    language: "회의 언어",
    languages: { auto: "자동 감지", ko: "한국어", en: "영어" },
    choices: { members: "녹음 설정 · 모든 멤버에게 공개", private: "녹음 설정 · 나만 보기" },
    button: "녹음 시작",
    starting: "준비 중…",
    insecure_context: {
      title: "녹음하려면 보안 연결이 필요해요",
      body: "브라우저는 HTTPS에서만 마이크를 허용하는데, 지금은 HTTP로 접속했어요. 서버가 실행 중인 컴퓨터에서 localhost로 열거나, 관리자에게 Caddy나 Tailscale Serve 같은 HTTPS 프록시 설정을 요청해 주세요.",
    },
    old_browser: {
      title: "이 브라우저에서는 녹음할 수 없어요",
      body: "최신 버전의 Chrome, Edge, Firefox, Safari를 사용해 주세요.",
    },
  },
  inProgress: {
    title: "진행 중인 회의가 있어요",
    paused: "‘{{title}}’ 녹음이 일시정지되어 있어요. 이어서 녹음하거나, 종료하고 새로 시작하세요.",
    live: "{{device}}에서 ‘{{title}}’ 녹음이 진행 중이에요. 회의를 열거나, 종료하고 새로 시작하세요.",
    unknown: "일시정지된 회의가 있어요. 이어서 녹음하거나, 종료하고 새로 시작하세요.",
    otherTab:
      "다른 탭에서 ‘{{title}}’ 회의를 녹음하고 있어요. 그 회의를 열거나, 종료하고 새로 시작하세요.",
    full: "‘{{title}}’ 회의가 최대 녹음 시간에 도달했어요. 그 회의를 열거나, 종료하고 새로 시작하세요.",
    resume: "이어서 녹음",
    open: "회의 열기",
    replace: "종료하고 새로 시작",
  },
};
