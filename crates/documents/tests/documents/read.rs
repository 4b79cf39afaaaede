use ieum_core::{Language, Millis, PauseCause, RowKind, Timeline, UnrecordedCause};
use ieum_documents::{
    Document, Format, MAX_TRANSCRIPT_BYTES, ReadError, export, is_transcript, read_transcript,
};

use crate::{read, row, said, speech, times, vtt};

const SRT: &str = "1\n00:00:01,000 --> 00:00:03,500\nWe'll ship R&D's build.\n\n\
                   2\n00:01:04,000 --> 00:01:06,000\n금요일에 배포합니다.\n\n\
                   3\n01:00:00,000 --> 01:00:02,000\nDecision: 42\n";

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
    let files: [Vec<u8>; 9] = [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
        SRT.replace("ship", "\x1b[38;5;71mship\x1b[0m").into(),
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
    let (first, second) = ("We'll ship R&D's build.", "김민아 | 금요일에 배포합니다.");
    assert_eq!(
        said(zoom),
        [&format!("Okafor, Dr. A. (she/her) | {first}"), second, "? | Decision: 42"]
    );
    assert_eq!(said(teams), [&format!("Tom Lee | {first}"), second, "Tom | Decision: 42"]);
    assert_eq!([times(zoom), times(teams)], [times(SRT), times(SRT)]);
}

#[test]
fn unpadded_times_count_milliseconds_and_padded_ones_are_decimal() {
    let file = |first: &str, second: &str| format!("WEBVTT\n\n{first}\nYes.\n\n{second}\nNo.\n");
    let teams = file("0:0:5.70 --> 0:0:5.300", "0:12:30.8 --> 0:12:31.25");
    assert_eq!(times(teams), [[5070, 5300], [750_008, 751_025]]);
    let padded = file("0:00:05.3 --> 0:00:05.70", "12:30.8 --> 12:31.25");
    assert_eq!(times(padded), [[5300, 5700], [750_800, 751_250]]);
}

#[test]
fn rolling_captions_are_read_once() {
    let lines = ["so the van comes", "on monday", "on monday", "bring the keys"];
    let mut scrolled =
        vec![format!(" \n{}", lines[0].replace(" van", "<00:00:01.000><c> van</c>"))];
    let mut held = scrolled.clone();
    for pair in lines.windows(2) {
        scrolled.push(pair.join("\n"));
        held.extend([format!("{}\n ", pair[0]), pair.join("\n")]);
    }
    for cues in [scrolled, held] {
        assert_eq!(said(vtt(&cues)), lines.map(|line| format!("? | {line}")));
    }
    let growing = vtt(&["We", "We sign", "We sign today.", "Good", "Good news."]);
    assert_eq!(said(growing), ["? | We sign today.", "? | Good news."]);
}

#[test]
fn what_is_said_twice_stays() {
    let cues = ["Seven.", "Seven.", "Seven.", "Dial 5 5 nine nine.", "영 영 삼 삼입니다."];
    assert_eq!(said(vtt(&cues)), cues.map(|cue| format!("? | {cue}")));
    let twice = "The Lisbon Office\nopens in May.";
    assert_eq!(said(vtt(&[twice; 3])), ["? | The Lisbon Office opens in May."; 3]);
}

#[test]
fn a_sentence_that_was_cut_into_cues_is_one_row() {
    let file =
        vtt(&["<v Ana>We open in room", "<v Ana>Twelve.", "<v Ana>And then", "<v Raj>Wait."]);
    assert_eq!(said(&file), ["Ana | We open in room Twelve.", "Ana | And then", "Raj | Wait."]);
    assert_eq!(times(&file)[0], [0, 8000]);
    assert_eq!(read(&file).rows[1].id.0, "cue-3");
    assert_eq!(said(vtt(&["we open in may", "bring the keys"])).len(), 2);
}

#[test]
fn text_is_told_from_sound_by_its_first_bytes() {
    let utf16 = Vec::from_iter("\u{feff}WEBVTT".encode_utf16().flat_map(u16::to_le_bytes));
    for start in [SRT.as_bytes(), &"가".as_bytes()[..2], &utf16, b"PK\x03\x04\x14\0"] {
        assert!(is_transcript(start));
    }
    for start in [&b"RIFF\x24\x08\0\0WAVE"[..], b"ID3\x04\0", b"OggS\0", b"\0\0\0 ftypM4A "] {
        assert!(!is_transcript(start));
    }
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
        row(13_000, 103_000, RowKind::unclear(None, None)),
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
    assert_eq!(error(&[b'\n'; 500_001]), ReadError::TooLong);
    let row = r#"{"id": "a", "start_ms": 0, "end_ms": 1, "kind": "speech", "text": "Yes."}"#;
    let rows = format!(r#"{{"rows": [{}]}}"#, vec![row; 25_001].join(","));
    assert_eq!(error(rows.as_bytes()), ReadError::TooLong);
    assert_eq!(error(SRT.replace("04,000 -->", "04,000 ->").as_bytes()), ReadError::Timing(6));
    assert_eq!(error(SRT.replace("01:06,000", "01:02,000").as_bytes()), ReadError::Timing(6));
    assert!(error(br#"{"segments": []}"#).to_string().contains("missing field `rows`"));
    let dated = br#"{"rows": [], "held_on": "03/02/2026"}"#;
    assert!(error(dated).to_string().contains("`held_on` should be a day"));
    let endless = serde_json::json!({"rows": [speech(0, "a"), speech(i64::MAX - 3500, "b")]});
    assert_eq!(error(endless.to_string().as_bytes()), ReadError::Times(2));
}
