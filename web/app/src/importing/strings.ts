import type { Translated } from "../text/translated.ts";

export const en = {
  import: {
    button: "Import a file",
    confirm: "Import",
    dropTitle: "Drop to import",
    dropBody: "Audio, video or a transcript file becomes a meeting, with minutes.",
    transcriptHint:
      "This is read as a transcript. The meeting gets its text and speakers, and no audio.",
    day: "Date of the meeting (optional)",
    dayHint: "Deadlines such as “tomorrow” are counted from it.",
    dayOfTextHint: "Deadlines are counted from it. If it’s empty, a date in the file is used.",
    textOnly: "From a transcript file",
    uploadingTitle: "Uploading the file",
    uploadingBody: "Keep Ieum open until {{name}} ({{size}}) is on the server.",
    retrying: "The upload goes on by itself as soon as it can.",
    unfinishedTitle: "The upload isn’t finished",
    unfinishedBody: "Choose {{name}} ({{size}}) again, and it goes on where it stopped.",
    unfinishedOthers: "The meeting’s owner hasn’t uploaded all of {{name}} ({{size}}) yet.",
    unfinished: "Upload unfinished",
    uploaded: "{{percent}} uploaded",
    again: "Choose the file",
    failedTitle: "This file can’t be imported",
    failureLine: "See line {{line}}.",
    failure: {
      no_audio: "The file has no sound track.",
      unreadable:
        "The file is damaged, or isn’t audio, video or a transcript in a format that Ieum knows. A transcript has to be exported with its times, and saved as UTF-8.",
      transcript_too_large:
        "The transcript is too large. The limits are 16 MB, 500,000 lines, 25,000 rows and 5,000 gaps. Split it, and import each part.",
      no_text: "The file has no spoken text.",
      encoding: "The text isn’t in UTF-8. Save it again as UTF-8, and import that.",
      not_word:
        "This is a ZIP archive or a damaged Word document. Unzip it, or download the transcript again.",
      bad_json:
        "This JSON is damaged, or isn’t a transcript as Ieum exports it. Export it as WebVTT or SRT instead.",
      bad_times: "A time in the transcript can’t be read, or an end comes before its start.",
      unfinished:
        "This recording was never finished, or only part of it was copied. Copy it again, or open it in the app that recorded it, which may be able to recover it.",
      too_many_tracks: "The file has too many sound tracks. Mix them down, and import it again.",
      too_long: "The file is longer than the limit of {{limit}}. Split it, and import each part.",
      server_failed:
        "The server couldn’t finish reading the file. It has kept it, so you can retry.",
      no_ffmpeg:
        "The server needs ffmpeg to read files, and doesn’t have it. Ask its administrator to install it, then retry.",
    },
  },
  error: {
    empty_file: "The file is empty.",
    file_too_large: "The file is larger than the limit of 8 GB.",
    transcript_too_large:
      "A text, Word or ZIP file is read as a transcript, and the limit for one is 16 MB.",
    file_unreadable: "The file can’t be read. It may be a folder, or was moved or changed.",
    import_conflict: "That isn’t the file that this upload began with.",
    checksum_mismatch: "The file keeps getting damaged on its way. Try another network.",
  },
} as const;

export const ko: Translated<typeof en> = {
  import: {
    button: "파일 가져오기",
    confirm: "가져오기",
    dropTitle: "여기에 놓으면 가져와요",
    dropBody: "오디오, 동영상, 대화 기록 파일로 회의록을 만들어요.",
    transcriptHint: "대화 기록 파일이에요. 내용과 화자를 가져오고, 오디오는 없어요.",
    day: "회의 날짜 (선택)",
    dayHint: "‘내일’ 같은 기한을 이 날짜를 기준으로 계산해요.",
    dayOfTextHint: "기한을 계산하는 기준이에요. 비워 두면 파일에 적힌 날짜를 써요.",
    textOnly: "대화 기록 파일",
    uploadingTitle: "파일을 올리고 있어요",
    uploadingBody: "{{name}} ({{size}}) 업로드가 끝날 때까지 창을 닫지 마세요.",
    retrying: "문제가 풀리면 자동으로 이어서 올려요.",
    unfinishedTitle: "업로드가 끝나지 않았어요",
    unfinishedBody: "{{name}} ({{size}}) 파일을 다시 선택하면 멈춘 곳부터 이어서 올려요.",
    unfinishedOthers: "회의를 만든 사람이 {{name}} ({{size}}) 파일을 아직 다 올리지 않았어요.",
    unfinished: "업로드 미완료",
    uploaded: "{{percent}} 업로드됨",
    again: "파일 선택",
    failedTitle: "가져올 수 없는 파일이에요",
    failureLine: "{{line}}번째 줄을 확인해 주세요.",
    failure: {
      no_audio: "파일에 소리가 들어 있지 않아요.",
      unreadable:
        "파일이 손상되었거나, 지원하는 오디오·동영상·대화 기록 형식이 아니에요. 대화 기록은 시간 정보를 포함해 내보내고 UTF-8로 저장해야 해요.",
      transcript_too_large:
        "대화 기록이 너무 커요. 16MB, 50만 줄, 발언 25,000개, 누락 구간 5,000개까지 가져올 수 있어요. 나눠서 하나씩 가져와 주세요.",
      no_text: "파일에 대화 내용이 없어요.",
      encoding: "UTF-8로 저장된 파일이 아니에요. UTF-8로 다시 저장한 뒤 가져와 주세요.",
      not_word:
        "ZIP 압축 파일이거나 손상된 Word 문서예요. 압축을 풀거나 대화 기록을 다시 내려받아 주세요.",
      bad_json:
        "JSON이 손상되었거나, 이음에서 내보낸 대화 기록 형식이 아니에요. WebVTT나 SRT로 내보내 주세요.",
      bad_times: "대화 기록에 읽을 수 없는 시간이 있거나, 끝나는 시간이 시작 시간보다 빨라요.",
      unfinished:
        "녹음이 제대로 끝나지 않았거나 일부만 복사된 파일이에요. 파일을 다시 복사하거나, 녹음한 앱에서 열어 복구해 보세요.",
      too_many_tracks: "오디오 트랙이 너무 많은 파일이에요. 트랙을 합친 뒤 다시 가져와 주세요.",
      too_long: "최대 길이({{limit}})보다 긴 파일이에요. 나눠서 하나씩 가져와 주세요.",
      server_failed:
        "서버가 파일을 끝까지 읽지 못했어요. 파일은 보관하고 있으니 다시 시도해 주세요.",
      no_ffmpeg:
        "파일을 읽는 데 필요한 ffmpeg가 서버에 없어요. 관리자에게 설치를 요청한 뒤 다시 시도해 주세요.",
    },
  },
  error: {
    empty_file: "비어 있는 파일이에요.",
    file_too_large: "최대 크기(8GB)보다 큰 파일이에요.",
    transcript_too_large:
      "텍스트, Word, ZIP 파일은 대화 기록으로 읽는데, 최대 크기(16MB)를 넘었어요.",
    file_unreadable: "파일을 읽을 수 없어요. 폴더이거나, 옮겨졌거나 바뀐 파일일 수 있어요.",
    import_conflict: "처음에 올리던 파일과 다른 파일이에요.",
    checksum_mismatch: "전송 중에 파일이 계속 손상돼요. 다른 네트워크에서 시도해 주세요.",
  },
};
