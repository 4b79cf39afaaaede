import type { Translated } from "../text/translated.ts";

export const en = {
  import: {
    button: "Import a file",
    confirm: "Import",
    dropTitle: "Drop to import",
    dropBody: "Audio or video becomes a meeting, with a transcript and minutes.",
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
    failure: {
      no_audio: "The file has no sound track.",
      unreadable: "The file is damaged, or isn’t audio or video in a format that Ieum knows.",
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
    dropBody: "오디오나 동영상으로 대화 기록과 회의록을 만들어요.",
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
    failure: {
      no_audio: "파일에 소리가 들어 있지 않아요.",
      unreadable: "파일이 손상되었거나, 지원하는 오디오·동영상 형식이 아니에요.",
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
    file_unreadable: "파일을 읽을 수 없어요. 폴더이거나, 옮겨졌거나 바뀐 파일일 수 있어요.",
    import_conflict: "처음에 올리던 파일과 다른 파일이에요.",
    checksum_mismatch: "전송 중에 파일이 계속 손상돼요. 다른 네트워크에서 시도해 주세요.",
  },
};
