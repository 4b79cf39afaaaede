import type { Translated } from "../text/translated.ts";

export const en = {
  workspace: {
    title: "Workspace settings",
    general: "General",
    generalHint: "Meetings belong to a workspace, and only its members see them.",
    name: "Workspace name",
    nameHint: "Your team or company, for example. You can change it later.",
    ofPerson: "{{person}}’s workspace",
    audio: "Audio",
    audioHint: "Audio that is kept can be played, downloaded and transcribed again.",
    whatHappens: "What happens to it",
    lossless: "Keep the original quality",
    losslessHint:
      "Otherwise kept audio is compressed, and takes about a tenth of the room. Audio that is kept already stays as it is.",
    templateHint: "The template tells the language model what to bring out.",
    noModel:
      "Minutes are excerpts from the transcript. Templates can be chosen once the server’s administrator connects a language model.",
  },
  workspaceTabs: {
    settings: "Workspace",
    members: "Members",
    jobs: "Jobs",
    account: "Account",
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
  editing: {
    title: "Editing together",
    hint: "Renaming, sharing and moving a meeting are always up to its owner.",
    members: "Let members edit each other’s meetings",
    membersHint: "They can correct the transcript, name speakers and edit the minutes.",
  },
  deleteWorkspace: {
    title: "Delete this workspace",
    hint: "It has to be empty first: move or delete its meetings.",
    open: "Delete workspace",
    question: "Delete {{name}}?",
    body: "Its settings, members, invitations and webhook go. You can’t undo this.",
  },
  error: {
    workspace_not_empty:
      "It still has meetings. If you see none, they are other people’s private ones: ask them to move those, or remove them and delete what they leave behind under Members.",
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
    nameHint: "팀이나 회사 이름을 적어 주세요. 나중에 바꿀 수 있어요.",
    ofPerson: "{{person}}의 워크스페이스",
    audio: "오디오",
    audioHint: "보관한 오디오는 재생하고, 다운로드하고, 다시 받아 적을 수 있어요.",
    whatHappens: "보관 방식",
    lossless: "원본 음질로 보관",
    losslessHint:
      "끄면 오디오를 압축해서 약 10분의 1 용량으로 보관해요. 이미 보관 중인 오디오는 바뀌지 않아요.",
    templateHint: "템플릿에 따라 AI가 회의록에 담는 내용이 달라져요.",
    noModel:
      "지금은 대화를 발췌해 회의록을 만들어요. 관리자가 서버에 언어 모델을 연결하면 템플릿을 고를 수 있어요.",
  },
  workspaceTabs: { settings: "워크스페이스", members: "멤버", jobs: "작업", account: "내 계정" },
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
  editing: {
    title: "함께 편집",
    hint: "제목 바꾸기, 공유, 옮기기는 항상 회의 소유자만 할 수 있어요.",
    members: "멤버의 회의 편집 허용",
    membersHint: "대화 기록을 고치고, 화자 이름을 정하고, 회의록을 수정할 수 있어요.",
  },
  deleteWorkspace: {
    title: "워크스페이스 삭제",
    hint: "회의를 모두 옮기거나 삭제한 뒤에 삭제할 수 있어요.",
    open: "워크스페이스 삭제",
    question: "‘{{name}}’ 워크스페이스를 삭제할까요?",
    body: "설정, 멤버, 초대 링크, 웹훅이 모두 사라져요. 되돌릴 수 없어요.",
  },
  error: {
    workspace_not_empty:
      "아직 회의가 남아 있어요. 목록에 없다면 다른 사람의 비공개 회의예요. 옮겨 달라고 요청하거나, 멤버 탭에서 그 사람을 내보낸 뒤 남겨진 회의를 삭제해 주세요.",
    owners_only: "워크스페이스 소유자만 할 수 있어요.",
    vocabulary_limit: "단어는 한 줄에 50자까지, 모두 100개까지 입력할 수 있어요.",
  },
};
