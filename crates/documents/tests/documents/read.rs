use ieum_core::{Language, Millis, PauseCause, RowKind, Timeline, UnrecordedCause};
use ieum_documents::{Document, Format, MAX_TRANSCRIPT_BYTES, ReadError, export, read_transcript};

use crate::{row, speech};

const SRT: &str = "1\n00:00:01,000 --> 00:00:03,500\nWe'll ship R&D's build.\n\n\
                   2\n00:01:04,000 --> 00:01:06,000\n금요일에 배포합니다.\n\n\
                   3\n01:00:00,000 --> 01:00:02,000\nDecision: 42\n";

fn read(file: impl AsRef<[u8]>) -> Timeline {
    read_transcript(file.as_ref()).unwrap()
}

#[test]
fn cues_become_rows_whose_totals_add_up() {
    let Timeline { rows, totals, .. } = read(SRT);
    let rows: Vec<_> =
        rows.iter().map(|row| (&*row.id.0, row.start_ms.0, row.text().unwrap())).collect();
    assert_eq!(
        rows,
        [
            ("cue-1", 1000, "We'll ship R&D's build."),
            ("cue-2", 64_000, "금요일에 배포합니다."),
            ("cue-3", 3_600_000, "Decision: 42"),
        ]
    );
    assert_eq!(
        [totals.duration_ms.0, totals.speech_ms.0, totals.silence_ms.0],
        [3_602_000, 6500, 3_595_500]
    );
}

#[test]
fn files_as_people_save_them_read_the_same() {
    let marked = format!("\u{feff}{}", SRT.replace('\n', "\r\n"));
    let files: [Vec<u8>; 8] = [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
        SRT.replace('\n', "\r").into(),
        SRT.replace('\n', " \r\r\n").into(),
        SRT.replace("\n\n", "\n").into(),
        SRT.replace('\n', "\n\n").into(),
        SRT.replace("ship R", "<font color=\"red\">{\\an8}<i>ship</i></font>\n\nR").into(),
    ];
    for file in files {
        assert_eq!(read(file), read(SRT));
    }
}

#[test]
fn zooms_and_teams_speakers_are_not_taken_for_speech() {
    let zoom = "WEBVTT\n\n1\n00:00:01.000 --> 00:00:03.500\nOkafor, Dr. A. (she/her): We'll ship R&D's build.\n\n\
                2\n00:01:04.000 --> 00:01:06.000\n김민아: 금요일에 배포합니다.\n\n\
                3\n01:00:00.000 --> 01:00:02.000\nDecision: 42\n";
    let teams = "WEBVTT - weekly\nKind: captions\n\nNOTE duration:\"01:00:02\"\n\nSTYLE\n::cue { color: red }\n\n\
                 7f3a/12-0\n00:01.000 --> 00:03.500 align:start\n<v Tom Lee>We&#39;ll ship\nR&amp;D's build.</v>\n\n\
                 NOTE Confidence: 0.9\n\n7f3a/13-0\n0:1:4.0 --> 0:1:6.0\n<v 김민아>금요일에 <00:01:05.000>배포합니다.</v>\n\n\
                 01:00:00.000 --> 01:00:02.000\n<v.loud Tom>Decision: 42";
    assert_eq!(read(zoom), read(SRT));
    assert_eq!(read(teams), read(SRT));
}

#[test]
fn a_colon_in_speech_and_a_sign_in_subrip_stay() {
    for said in ["One thing: a < b and c > d", "10:30 -> 11:00로 변경", "42"] {
        assert_eq!(read(SRT.replace("We'll ship R&D's build.", said)).rows[0].text(), Some(said));
    }
}

#[test]
fn exported_subtitles_read_back_with_their_gaps() {
    let rows = vec![
        speech(0, "<i>R&D</i> --> {\\an8} &amp;"),
        row(4000, 9000, RowKind::Unrecorded { cause: UnrecordedCause::Microphone }),
        row(
            9000,
            9000,
            RowKind::Pause { cause: PauseCause::Interrupted, duration_ms: Millis::seconds(3725) },
        ),
        speech(9000, "[Music]"),
    ];
    let shape = |timeline: &Timeline| -> Vec<_> {
        timeline.rows.iter().map(|row| (row.start_ms, row.end_ms, row.kind.clone())).collect()
    };
    let timeline = Timeline { rows, ..Timeline::default() };
    for (format, language) in [(Format::Srt, Language::KOREAN), (Format::Vtt, Language::ENGLISH)] {
        let file = export(format, &Document::transcript(&timeline, language));
        assert_eq!(shape(&read(file)), shape(&timeline));
    }
}

#[test]
fn a_file_that_cannot_be_read_gets_its_cause() {
    let error = |file: &[u8]| read_transcript(file).unwrap_err();
    let unmarked: Vec<u8> = "WEBVTT\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(error(&unmarked), ReadError::NotText);
    assert_eq!(error(&encoding_rs::EUC_KR.encode(SRT).0), ReadError::Encoding);
    assert_eq!(error(b" \n"), ReadError::Empty);
    assert_eq!(error(b"Minutes\n\nWe met."), ReadError::UnknownFormat);
    assert_eq!(error(&vec![b' '; MAX_TRANSCRIPT_BYTES + 1]), ReadError::TooLarge);
    assert_eq!(error(SRT.replace("04,000 -->", "04,000 ->").as_bytes()), ReadError::Timing(6));
    assert_eq!(error(SRT.replace("01:06,000", "01:02,000").as_bytes()), ReadError::Timing(6));
    assert!(error(br#"{"segments": []}"#).to_string().contains("missing field `rows`"));
    let endless = serde_json::json!({"rows": [speech(0, "a"), speech(i64::MAX - 3500, "b")]});
    assert_eq!(error(endless.to_string().as_bytes()), ReadError::Times(2));
}
