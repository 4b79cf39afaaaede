use ieum_core::{Language, Timeline};
use ieum_documents::{Document, Format, export};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::speech;

/// What begins or ends a cue, among any other words.
fn transcript() -> impl Strategy<Value = Vec<String>> {
    let known = vec!["\n", "\n\n", "\r", "-->", "--", ">", "-", "00:00:01.000", "네", "that"];
    let word = prop_oneof![4 => select(known).prop_map(str::to_owned), 1 => ".{0,5}"];
    let row = prop::collection::vec(word, 0..30).prop_map(|words| words.join(" "));
    prop::collection::vec(row, 0..10)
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
            prop_assert_eq!(file.matches("-->").count(), said.len());
            prop_assert_eq!(file.trim_start_matches("WEBVTT\n\n").matches("\n\n").count(), said.len());
        }
    }
}
