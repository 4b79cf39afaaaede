import type { Translated } from "../text/translated.ts";

export const en = {
  minutes: {
    title: "Minutes",
    menu: "More for the minutes",
    sources: {
      excerpts: "Excerpts",
      fallback: "Excerpts",
      model: "Written by AI",
      edited: "Edited",
    },
    excerptsHint: "Picked from what was said. Choose a time to see it in context.",
    modelHint: "AI can be wrong. Choose a time to check what was said.",
    fallback: "The language model gave no usable answer, so these are excerpts instead.",
    summary: "Key points",
    decisions: "Decisions",
    superseded: "Superseded",
    unverified: "Unverified",
    confirm: "Confirm",
    remove: "Remove",
    actions: "Action items",
    otherPoints: "Other points",
    questions: "Open questions",
    owner: "Owner",
    due: "Due",
    none: "None found.",
    noneEdited: "None.",
    missing: "What was not recorded",
    untranscribed: "What was not transcribed",
    cite: "Go to {{time}} in the transcript",
    back: "Back to the minutes",
    nothingHeardTitle: "Nothing was heard",
    nothingHeardBody: "No speech was found in this meeting, so there are no minutes.",
  },
  modelMinutes: {
    progress: "Minutes by AI",
    writing:
      "AI is writing fuller minutes, which can take a while. You can leave this page, and your edits won’t be overwritten.",
    download: "Language model download",
    downloading:
      "AI will write fuller minutes once the server has downloaded {{what}}. That happens only once.",
    failure: {
      no_program:
        "AI can write fuller minutes once the server’s administrator installs llama.cpp. Then choose Regenerate.",
      memory:
        "The server has too little memory for AI to write fuller minutes. Its administrator can choose a smaller model, or a service. Then choose Regenerate.",
      model:
        "The server couldn’t get its language model, so AI wrote no minutes. Regenerate to try again, or ask the administrator to run “ieum doctor”.",
      crashed:
        "The language model stopped before it had written the minutes. Regenerate to try again, or ask the administrator to run “ieum doctor”.",
      bad_reply:
        "The language model wrote nothing usable. Regenerate to try again, or ask the administrator for a more capable model.",
    },
  },
  minutesEditor: {
    open: "Edit the minutes",
    title: "Heading",
    topic: "Topic",
    topicPlaceholder: "Topic (optional)",
    addTopic: "Add a topic",
    item: {
      summary: "Key point {{number}}",
      decisions: "Decision {{number}}",
      actions: "Action item {{number}}",
      questions: "Question {{number}}",
    },
    add: {
      summary: "Add a point",
      decisions: "Add a decision",
      actions: "Add an action item",
      questions: "Add a question",
    },
    remove: "Remove: {{name}}",
    full: "Minutes can have up to {{most}} items.",
    overtaken:
      "A newer version was saved while you were editing. If you save yours, that one stays in the history.",
    saveAnyway: "Save mine",
    discardTitle: "Discard your changes?",
    discardBody: "The minutes stay as they were last saved.",
  },
  incompleteMinutes: {
    action: "{{name}} has an owner or a date, but no text. Say what is to be done, or remove it.",
    topic: "The topic “{{name}}” has no points. Add one, or clear its name.",
  },
  revisions: {
    title: "Version history",
    version: "Version",
    current: "Current",
    use: "Use this version",
    view: "View it",
    newer: "A newer version of the minutes is ready. Yours were left as they are.",
  },
  regenerate: {
    button: "Regenerate",
    title: "Write the minutes again?",
    language: "Language of the minutes",
    sameLanguage: "The meeting’s",
    body: "They’re written from the transcript and notes as they are now. Ticks, and action items that you added or changed, are kept. The current version stays in the history.",
  },
  template: {
    label: "Template",
    kinds: {
      general: "General",
      stand_up: "Stand-up",
      interview: "Interview",
      custom: "Your own",
    },
    instructions: "What should the minutes bring out?",
    example: "For example: list each customer request, and what we promised.",
  },
  error: {
    minutes_changed: "The minutes were changed elsewhere just now. Check them, and try again.",
  },
} as const;

export const ko: Translated<typeof en> = {
  minutes: {
    title: "회의록",
    menu: "회의록 메뉴",
    sources: { excerpts: "발췌", fallback: "발췌", model: "AI 작성", edited: "수정됨" },
    excerptsHint: "대화에서 뽑은 문장이에요. 시간을 누르면 앞뒤 내용을 볼 수 있어요.",
    modelHint: "AI가 틀릴 수 있어요. 시간을 눌러 실제 대화를 확인해 보세요.",
    fallback: "언어 모델에서 제대로 된 응답을 받지 못해 대화를 발췌해 두었어요.",
    summary: "주요 내용",
    decisions: "결정 사항",
    superseded: "번복됨",
    unverified: "확인 필요",
    confirm: "맞아요",
    remove: "삭제",
    actions: "할 일",
    otherPoints: "그 밖의 내용",
    questions: "남은 질문",
    owner: "담당자",
    due: "기한",
    none: "찾은 내용이 없어요.",
    noneEdited: "없어요.",
    missing: "녹음되지 않은 구간",
    untranscribed: "글로 옮기지 못한 구간",
    cite: "대화 기록 {{time}} 위치로 이동",
    back: "회의록으로 돌아가기",
    nothingHeardTitle: "들린 말이 없어요",
    nothingHeardBody: "이 회의에서는 말소리를 찾지 못해 회의록을 만들지 않았어요.",
  },
  modelMinutes: {
    progress: "AI 회의록 작성",
    writing:
      "AI가 더 자세한 회의록을 쓰고 있어요. 시간이 걸리니 페이지를 닫아도 괜찮아요. 그사이 수정한 내용은 덮어쓰지 않아요.",
    download: "언어 모델 다운로드",
    downloading:
      "서버에서 {{what}} 모델을 받은 뒤 AI가 더 자세한 회의록을 써요. 모델은 처음 한 번만 받아요.",
    failure: {
      no_program:
        "서버 관리자가 llama.cpp를 설치한 뒤 다시 만들기를 누르면 AI가 더 자세한 회의록을 써 줘요.",
      memory:
        "서버 메모리가 부족해 AI 회의록은 만들지 않았어요. 관리자가 더 작은 모델이나 외부 서비스를 지정한 뒤 다시 만들어 보세요.",
      model:
        "서버에서 언어 모델을 가져오지 못해 AI 회의록을 만들지 못했어요. 다시 만들어 보거나, 관리자에게 ‘ieum doctor’ 실행을 요청해 주세요.",
      crashed:
        "언어 모델이 중간에 멈춰 AI 회의록을 만들지 못했어요. 다시 만들어 보거나, 관리자에게 ‘ieum doctor’ 실행을 요청해 주세요.",
      bad_reply:
        "언어 모델이 쓸 만한 회의록을 만들지 못했어요. 다시 만들어 보거나, 관리자에게 더 나은 모델을 요청해 주세요.",
    },
  },
  minutesEditor: {
    open: "회의록 수정",
    title: "회의록 제목",
    topic: "주제",
    topicPlaceholder: "주제(선택)",
    addTopic: "주제 추가",
    item: {
      summary: "주요 내용 {{number}}",
      decisions: "결정 사항 {{number}}",
      actions: "할 일 {{number}}",
      questions: "질문 {{number}}",
    },
    add: {
      summary: "내용 추가",
      decisions: "결정 사항 추가",
      actions: "할 일 추가",
      questions: "질문 추가",
    },
    remove: "{{name}} 삭제",
    full: "회의록 항목은 {{most}}개까지 쓸 수 있어요.",
    overtaken: "수정하는 사이 새 버전이 저장됐어요. 내 내용을 저장해도 그 버전은 기록에 남아요.",
    saveAnyway: "내 내용으로 저장",
    discardTitle: "수정한 내용을 버릴까요?",
    discardBody: "회의록은 마지막으로 저장한 상태로 남아요.",
  },
  incompleteMinutes: {
    action: "{{name}}에 담당자나 기한만 있고 내용이 없어요. 내용을 적거나 항목을 삭제해 주세요.",
    topic: "‘{{name}}’ 주제에 내용이 없어요. 내용을 추가하거나 주제 이름을 지워 주세요.",
  },
  revisions: {
    title: "버전 기록",
    version: "버전",
    current: "현재",
    use: "이 버전 사용",
    view: "새 버전 보기",
    newer: "회의록의 새 버전이 만들어졌어요. 지금 회의록은 그대로 두었어요.",
  },
  regenerate: {
    button: "다시 만들기",
    title: "회의록을 다시 만들까요?",
    language: "회의록 언어",
    sameLanguage: "회의 언어와 같게",
    body: "지금의 대화 기록과 메모로 새로 만들어요. 완료 표시와 직접 추가하거나 고친 할 일은 그대로 두고, 현재 버전은 버전 기록에 남아요.",
  },
  template: {
    label: "템플릿",
    kinds: {
      general: "일반 회의",
      stand_up: "스탠드업",
      interview: "인터뷰",
      custom: "직접 작성",
    },
    instructions: "회의록에 무엇을 담을까요?",
    example: "예: 고객 요청 사항과 우리가 약속한 내용을 하나씩 정리해 줘.",
  },
  error: {
    minutes_changed: "방금 다른 곳에서 회의록이 바뀌었어요. 내용을 확인하고 다시 시도해 주세요.",
  },
};
