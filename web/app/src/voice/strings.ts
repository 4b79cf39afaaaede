import type { Translated } from "../text/translated.ts";

export const en = {
  voice: {
    title: "Your voice",
    hint: "If Ieum remembers your voice, your lines get your name in your workspaces’ meetings.",
    remembered: "Your voice is remembered.",
    notRemembered: "Your voice isn’t remembered.",
    remember: "Remember my voice",
    again: "Record it again",
    consent:
      "Ieum keeps a voiceprint, which is biometric data, and not the sound. It stays on this server, and only names you in your workspaces’ meetings. You can delete it on your account page.",
    instruction: "Read this aloud for 20 seconds, somewhere quiet.",
    reading: "Listening. If you reach the end, start over.",
    saving: "Saving…",
    text: "Good morning, everyone, and thank you for coming. Today we will look back at last week, and choose what to do next. Please jump in whenever you have a question. If we finish early, I suggest a short walk by the river and a cup of fresh coffee before the afternoon begins.",
    progress: "Reading",
    start: "Agree and start",
    done: "Your voice is now remembered",
    delete: "Delete my voice",
    deleteTitle: "Delete your voice?",
    deleteBody:
      "Your voiceprint is deleted, and Ieum no longer recognises you. Your name stays in earlier meetings.",
    cannotRecord: "This page can’t use the microphone. It needs HTTPS and a recent browser.",
    whileRecording: "You can record your voice once the meeting is paused or over.",
  },
  error: {
    too_little_voice:
      "There isn’t enough of this voice to remember: it spoke only briefly, or the meeting is too old. You can read a short text on your account page instead.",
    too_little_read: "Too little speech was heard. Move closer to the microphone and try again.",
    voice_model_missing:
      "The server lacks the model that tells voices apart. Ask its administrator to run “ieum doctor”.",
    voices_off: "Remembering voices is turned off for the workspace or the server.",
  },
} as const;

export const ko: Translated<typeof en> = {
  voice: {
    title: "내 목소리",
    hint: "목소리를 등록해 두면 내 워크스페이스의 회의에서 내가 한 말에 이름이 자동으로 붙어요.",
    remembered: "목소리가 등록되어 있어요.",
    notRemembered: "등록된 목소리가 없어요.",
    remember: "내 목소리 등록",
    again: "다시 등록",
    consent:
      "녹음된 소리가 아니라 목소리의 특징(성문)만 보관해요. 성문은 생체정보라서 이 서버 밖으로 나가지 않고, 내 워크스페이스의 회의에서 나를 알아보는 데만 쓰여요. 내 계정에서 언제든 삭제할 수 있어요.",
    instruction: "조용한 곳에서 아래 글을 20초 동안 읽어 주세요.",
    reading: "듣고 있어요. 다 읽으면 처음부터 다시 읽어 주세요.",
    saving: "저장하는 중…",
    text: "안녕하세요, 바쁘신데 모두 와 주셔서 고맙습니다. 오늘은 지난주에 한 일을 돌아보고, 다음에 할 일을 함께 정하겠습니다. 궁금한 점이 있으면 언제든 편하게 말씀해 주세요. 일찍 끝나면 강가를 잠깐 걷고, 따뜻한 커피도 한잔하면 좋겠습니다.",
    progress: "읽기 진행률",
    start: "동의하고 시작",
    done: "목소리를 등록했어요",
    delete: "목소리 삭제",
    deleteTitle: "등록한 목소리를 삭제할까요?",
    deleteBody:
      "성문이 삭제되고, 앞으로는 목소리로 알아보지 않아요. 지난 회의에 붙은 이름은 그대로 남아요.",
    cannotRecord: "이 페이지에서는 마이크를 쓸 수 없어요. HTTPS 연결과 최신 브라우저가 필요해요.",
    whileRecording: "회의 녹음을 일시정지하거나 끝낸 뒤에 등록할 수 있어요.",
  },
  error: {
    too_little_voice:
      "발언이 너무 짧거나 오래된 회의라서 목소리를 등록할 수 없어요. 내 계정에서 짧은 글을 읽어 등록해 주세요.",
    too_little_read: "말소리가 충분히 들리지 않았어요. 마이크에 더 가까이에서 다시 읽어 주세요.",
    voice_model_missing:
      "목소리를 구분하는 모델이 서버에 없어요. 관리자에게 ‘ieum doctor’ 실행을 요청해 주세요.",
    voices_off: "워크스페이스나 서버에서 목소리 등록을 꺼 두었어요.",
  },
};
