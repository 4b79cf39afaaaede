use std::collections::{HashMap, HashSet};

use ieum_search::{Index, Passage, have_only_grown, passages};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::timeline;

#[test]
fn a_correction_leaves_the_other_passages_as_they_were() {
    // Rows of one length are the worst case: a border that moves never falls back into step.
    let mut rows = Vec::from_iter((100..600).map(|at| format!("This is row {at} of a long talk.")));
    let keys = |rows: &[String]| {
        HashSet::<i64>::from_iter(passages("", &timeline(rows), &[], None).iter().map(Passage::key))
    };
    let before = keys(&rows);
    rows[3] += " It has become a great deal longer than the others are.";
    let changed = keys(&rows).difference(&before).count();
    assert!(before.len() > 45 && (1..=6).contains(&changed), "{changed} of {}", before.len());
}

#[test]
fn a_passage_that_grows_loses_no_text_and_one_that_is_corrected_does() {
    let of = |rows: &[&str]| passages("", &timeline(rows), &[], None);
    let gone = [of(&["One.", "Two."])[0].key()];
    assert!(have_only_grown(&gone, &of(&["One.", "Two.", "Three."])));
    assert!(!have_only_grown(&gone, &of(&["One.", "Too.", "Three."])));
    assert!(!have_only_grown(&gone, &of(&["One."])));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn passages_are_short_and_lose_no_letter_and_their_index_is_read_as_it_was_written(
        rows in prop::collection::vec("([a-z가-깋]{1,9} |.){0,120}|[가-깋]{400}", 0..6),
        cut in 0..400_usize,
    ) {
        let all = passages("", &timeline(&rows), &[], None);
        let letters = |text: String| String::from_iter(text.split_whitespace());
        prop_assert_eq!(letters(all.iter().map(Passage::text).collect()), letters(rows.concat()));
        prop_assert!(all.iter().all(|passage| passage.text().len() < 600));

        let gists = HashMap::from_iter(all.iter().step_by(2).map(|it| (it.key(), [0xa5; 48])));
        let index = Index::of(&all, &gists);
        let bytes = index.to_bytes();
        prop_assert_eq!(Index::from_bytes(&bytes), Some(index));
        prop_assert_eq!(Index::from_bytes(&bytes[..cut.min(bytes.len() - 2)]), None);
    }
}
