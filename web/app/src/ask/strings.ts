import type { Translated } from "../text/translated.ts";

export const en = {
  ask: {
    aboutMeeting: "Ask about this meeting",
    question: "Question",
    submit: "Ask",
    missed: "What did I miss?",
    related: "Related passages",
    best: "Closest passages",
    at: "at {{time}}",
    decision: "Decision",
    action: "Action item",
    done: "Done",
    getAnswer: "Answer from these passages",
    answer: "Answer",
    answerHeading: "Answer written by AI",
    writing: "Writing an answer from the passages below…",
    unanswered: {
      failed: "No answer could be written. The passages are below.",
      replaced: "This answer was stopped, since you asked another question.",
      too_many: "That was too many answers in a minute. The passages are below.",
      busy: "Too many people are waiting for an answer. The passages are below.",
    },
    retry: "Try again",
    notFound: "Not found in your meetings.",
    notInMeeting: "Not found in this meeting.",
    indexing: "Some of the text is still being indexed, so a passage may be missing.",
    meaning: {
      off: "Found by words alone. This server does not search by meaning.",
      loading: "Found by words alone, while the model that searches by meaning loads.",
      downloading:
        "Found by words alone, while the server downloads the model that searches by meaning (480 MB).",
      unavailable:
        "Found by words alone. The server cannot get the model that searches by meaning; its log says why.",
    },
  },
  error: {
    too_many_questions: "That was too many questions in a minute. Wait a moment, then ask again.",
  },
} as const;

export const ko: Translated<typeof en> = {
  ask: {
    aboutMeeting: "이 회의에 대해 질문하기",
    question: "질문",
    submit: "질문하기",
    missed: "뭐 놓쳤지?",
    related: "관련 대목",
    best: "가장 가까운 대목",
    at: "{{time}} 지점",
    decision: "결정",
    action: "할 일",
    done: "완료",
    getAnswer: "찾은 대목으로 답변 받기",
    answer: "답변",
    answerHeading: "AI가 쓴 답변",
    writing: "아래 대목을 바탕으로 답변을 쓰고 있어요…",
    unanswered: {
      failed: "답변을 쓰지 못했어요. 아래에서 찾은 대목을 확인해 보세요.",
      replaced: "다른 질문을 해서 이 답변은 중단했어요.",
      too_many: "짧은 시간에 답변 요청이 너무 많았어요. 아래에서 찾은 대목을 확인해 보세요.",
      busy: "답변을 기다리는 사람이 많아요. 아래에서 찾은 대목을 확인해 보세요.",
    },
    retry: "다시 시도",
    notFound: "회의에서 찾지 못했어요.",
    notInMeeting: "이 회의에서는 찾지 못했어요.",
    indexing: "아직 검색 준비 중인 내용이 있어 일부 대목이 빠질 수 있어요.",
    meaning: {
      off: "단어로만 찾았어요. 이 서버는 의미 검색을 쓰지 않아요.",
      loading: "의미 검색 모델을 불러오는 중이라 단어로만 찾았어요.",
      downloading: "서버가 의미 검색 모델(480MB)을 내려받는 중이라 단어로만 찾았어요.",
      unavailable:
        "서버가 의미 검색 모델을 받지 못해 단어로만 찾았어요. 원인은 서버 로그에 있어요.",
    },
  },
  error: {
    too_many_questions: "짧은 시간에 질문이 너무 많았어요. 잠시 뒤에 다시 질문해 주세요.",
  },
};
