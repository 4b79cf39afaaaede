import type { Translated } from "../text/translated.ts";

export const en = {
  workspace: {
    title: "Workspace settings",
    general: "General",
    generalHint: "Meetings belong to a workspace, and only its members see them.",
    name: "Workspace name",
    audio: "Audio",
    audioHint: "Audio that is kept can be played, downloaded and transcribed again.",
    whatHappens: "What happens to it",
    templateHint: "The template tells the language model what to bring out.",
    noModel:
      "Minutes are excerpts from the transcript. Templates can be chosen once the server’s administrator connects a language model.",
  },
  workspaceTabs: {
    label: "Workspace",
    settings: "Settings",
    members: "Members",
    jobs: "Jobs",
  },
  switcher: {
    label: "Workspace: {{name}}",
    workspaces: "Workspaces",
    create: "New workspace",
    confirm: "Create",
    noneTitle: "You’re not in a workspace",
    noneBody: "Meetings belong to a workspace. Create your own, or ask a colleague to invite you.",
  },
  preferences: {
    readOnly: "Only the workspace’s owners can change these.",
    speech: "Transcription",
    speechHint: "New meetings start with this language, and each can choose another.",
    vocabulary: "Vocabulary",
    vocabularyHint: "Names and terms to spell right, one on each line. Up to 100.",
  },
  error: {
    owners_only: "Only the workspace’s owners can do that.",
    vocabulary_limit: "The vocabulary takes up to 100 lines, of up to 50 characters each.",
  },
} as const;

export const ko: Translated<typeof en> = {
  workspace: {
    title: "워크스페이스 설정",
    general: "일반",
    generalHint: "회의는 워크스페이스에 속하고, 멤버만 볼 수 있어요.",
    name: "워크스페이스 이름",
    audio: "오디오",
    audioHint: "보관한 오디오는 재생하고, 다운로드하고, 다시 받아 적을 수 있어요.",
    whatHappens: "보관 방식",
    templateHint: "템플릿에 따라 AI가 회의록에 담는 내용이 달라져요.",
    noModel:
      "지금은 대화를 발췌해 회의록을 만들어요. 관리자가 서버에 언어 모델을 연결하면 템플릿을 고를 수 있어요.",
  },
  workspaceTabs: { label: "워크스페이스", settings: "설정", members: "멤버", jobs: "작업" },
  switcher: {
    label: "워크스페이스: {{name}}",
    workspaces: "워크스페이스",
    create: "새 워크스페이스",
    confirm: "만들기",
    noneTitle: "참여 중인 워크스페이스가 없어요",
    noneBody: "회의는 워크스페이스에 저장돼요. 새로 만들거나 동료에게 초대를 요청해 보세요.",
  },
  preferences: {
    readOnly: "설정은 워크스페이스 소유자만 바꿀 수 있어요.",
    speech: "대화 기록",
    speechHint: "새 회의의 기본 언어예요. 회의마다 다르게 고를 수도 있어요.",
    vocabulary: "자주 쓰는 단어",
    vocabularyHint: "정확히 적어야 할 이름과 용어를 한 줄에 하나씩, 100개까지 입력하세요.",
  },
  error: {
    owners_only: "워크스페이스 소유자만 할 수 있어요.",
    vocabulary_limit: "단어는 한 줄에 50자까지, 모두 100개까지 입력할 수 있어요.",
  },
};
