use ieum_core::{Language, Row, Timeline};
use ieum_documents::{Document, Format, TranscriptFile, export, read_transcript};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::speech;

/// What begins or ends a cue, among any other words.
fn transcript() -> impl Strategy<Value = Vec<String>> {
    let known = vec!["\n", "\n\n", "\r", "-->", "--", ">", "-", "00:00:01.000", "네", "that"];
    let word = prop_oneof![4 => select(known).prop_map(str::to_owned), 1 => ".{0,5}"];
    let row = prop::collection::vec(word, 0..30).prop_map(|words| words.join(" "));
    prop::collection::vec(row, 0..10)
}

/// Lines of every layout, in any order.
fn file() -> impl Strategy<Value = String> {
    let known = vec![
        "",
        "",
        "WEBVTT",
        "7",
        "0:0:1.5 --> 0:0:2.0",
        "00:02.000 --> 00:09.000",
        "(Ana)",
        "-",
        "Ana Roy",
        "Ana: 네",
        "Ana:",
        "<v Raj>네",
        "네",
        "네 좋아요.",
        ">> ",
        "Ana Roy  0:07",
        "3:00",
        "[Raj] 23:59:59",
        "[Raj] 00:00:01",
        "2026.02.30 10:00",
        "2026.02.03 10:00",
    ];
    let line = prop_oneof![9 => select(known).prop_map(str::to_owned), 1 => ".{0,5}"];
    prop::collection::vec(line, 0..24).prop_map(|lines| lines.join("\n"))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_text_makes_a_cue_of_its_own(said in transcript()) {
        let rows = (0..).zip(&said).map(|(at, text)| speech(at * 4000, &format!("a {text}")));
        let timeline = Timeline { rows: rows.collect(), ..Timeline::default() };
        for format in [Format::Srt, Format::Vtt] {
            let file = export(format, &Document::transcript(&timeline, Language::ENGLISH));
            let file = String::from_utf8(file).unwrap();
            for cue in file.trim_start_matches("WEBVTT\n\n").split_terminator("\n\n") {
                prop_assert_eq!(cue.matches("-->").count(), 1, "{}", cue);
            }
            let starts = |row: &Row| file.contains(&format!("00:00:{:02}", row.start_ms.0 / 1000));
            prop_assert!(timeline.rows.iter().all(starts));
        }
    }

    #[test]
    fn any_file_is_refused_or_gives_rows_in_order_with_listed_speakers(file in file()) {
        let Ok(TranscriptFile { timeline, .. }) = read_transcript(file.as_bytes()) else { return Ok(()) };
        prop_assert!(timeline.rows.is_sorted_by_key(|row| row.start_ms));
        for row in &timeline.rows {
            let is_listed = |id| timeline.speakers.iter().any(|it| it.speaker.id == id);
            prop_assert!(row.text() != Some("") && row.speaker().is_none_or(is_listed));
        }
    }
}
