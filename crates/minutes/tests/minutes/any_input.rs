use ieum_core::{RowKind, SpeakerId};
use ieum_minutes::excerpts;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::{note, speakers, talk};

/// Words that the rules look for, among any others.
fn transcript() -> impl Strategy<Value = Vec<String>> {
    let known = "We decided to I'll send that tomorrow. um, you know, the and Sure. ? ... - , \n --> \
                 어 네 제가 내일까지 보낼게요 하기로 했습니다. 그렇게 하죠 도윤 님이 과장님 주세요 Mina will by Friday Can please 。 ß İ ' n't";
    let known: Vec<&str> = known.split(' ').collect();
    let word = prop_oneof![4 => select(known).prop_map(str::to_owned), 1 => ".{0,5}"];
    let row = prop::collection::vec(word, 0..30).prop_map(|words| words.join(" "));
    prop::collection::vec(row, 0..10)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn minutes_are_repeatable_cited_and_in_order(said in transcript()) {
        let mut rows = talk(&said);
        for (index, row) in (0..).zip(&mut rows) {
            if let RowKind::Speech { speaker, .. } = &mut row.kind {
                *speaker = (index % 4 > 0).then_some(SpeakerId(index % 3));
            }
        }
        let speakers = speakers(&["Mina Park", "한도윤 과장"]);
        let notes = [note(0, ""), note(9000, &said.concat())];
        let minutes = excerpts(&rows, &speakers, &notes);
        prop_assert_eq!(&minutes, &excerpts(&rows, &speakers, &notes));
        if said.iter().any(|text| text.contains(char::is_alphanumeric)) {
            prop_assert!(!minutes.summary.is_empty());
        }
        for section in [minutes.summary, minutes.decisions, minutes.actions] {
            let mut starts = Vec::new();
            for item in section {
                prop_assert!(!item.text.is_empty());
                let first = rows.iter().position(|row| item.rows.first() == Some(&row.id));
                starts.push(first.expect("every item cites a row"));
            }
            prop_assert!(starts.is_sorted());
        }
    }
}
