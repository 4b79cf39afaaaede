use ieum_search::{Query, terms};
use proptest::{prelude::*, test_runner::RngSeed};
use unicode_normalization::UnicodeNormalization;

/// The text with its hits in brackets. Whatever the exact check finds, the index has to find.
fn found(query: &str, text: &str) -> Option<String> {
    let query = Query::parse(query)?;
    let parts = query.highlight(text)?;
    let index = terms(text);
    for wanted in query.terms() {
        let is_it =
            |term: &str| term == wanted.text || wanted.prefix && term.starts_with(&wanted.text);
        assert!(index.split(' ').any(is_it), "{wanted:?} is not in {index:?}");
    }
    let shown =
        parts.into_iter().map(|part| if part.hit { format!("⟦{}⟧", part.text) } else { part.text });
    Some(shown.collect())
}

#[test]
fn korean_is_found_anywhere_inside_a_word() {
    assert_eq!(found("배포", "재배포를 미룹니다").unwrap(), "재⟦배포⟧를 미룹니다");
    assert_eq!(found("값", "기본값 값은").unwrap(), "기본⟦값⟧ ⟦값⟧은");
    assert_eq!(found("api 3월", "새API를 3월에").unwrap(), "새⟦API⟧를 ⟦3월⟧에");
    assert_eq!(found("倉庫", "新しい倉庫は").unwrap(), "新しい⟦倉庫⟧は");
    assert_eq!(found("배포일", "배포 포일"), None);
    assert_eq!(found("3월", "13월, 30 월요일"), None);
}

#[test]
fn korean_is_found_however_it_is_spaced() {
    assert_eq!(found("체류기간", "외국인체류  기간은").unwrap(), "외국인⟦체류  기간⟧은");
    assert_eq!(found("체류 기간", "체류기간은").unwrap(), "⟦체류기간⟧은");
    assert_eq!(found("할수있다", "할 수 있다").unwrap(), "⟦할 수 있다⟧");
    assert_eq!(found("API문서 3월", "3 월의 API 문서").unwrap(), "⟦3 월⟧의 ⟦API 문서⟧");
    assert_eq!(found("회의", "사회 의견"), None);
    assert_eq!(found("체류기간", "체류. 기간"), None);
    assert_eq!(found("anice", "a nice"), None);
}

#[test]
fn decomposed_text_finds_composed_text_and_the_other_way_round() {
    let mac = |text: &str| text.nfd().collect::<String>();
    assert_eq!(found(&mac("배포 café"), "Café 배포를").unwrap(), "⟦Café⟧ ⟦배포⟧를");
    assert_eq!(found("배포 café", &mac("Café 배포를")).unwrap(), "⟦Café⟧ ⟦배포⟧를");
}

#[test]
fn other_words_are_found_at_their_start_and_all_must_be_there() {
    assert_eq!(found("SHIP fri", "Friday: shipping").unwrap(), "⟦Fri⟧day: ⟦ship⟧ping");
    assert_eq!(found("don't", "I don’t tell").unwrap(), "I ⟦don’t⟧ tell");
    assert_eq!(found("ΟΔΟΣ", "οδος").unwrap(), "⟦οδος⟧");
    assert_eq!(found("ship", "friendship"), None);
    assert_eq!(found("ship monday", "ship on Friday"), None);
}

#[test]
fn nothing_in_a_query_is_an_operator() {
    assert!(Query::parse(" \"*' -- ❤️ ").is_none());
    assert_eq!(found("\"budget\"* -cut", "a budget cut").unwrap(), "a ⟦budget⟧ ⟦cut⟧");
    assert_eq!(found("budget OR cut", "a budget cut"), None);
}

#[test]
fn terms_are_pairs_for_korean_and_words_for_the_rest() {
    assert_eq!(terms("API를 배포해, v2.0 Ship ship!"), "0 api ship v2 를 를배 배포 포해 해");
    assert_eq!(terms(&"a".repeat(5000)).len(), 40);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_found_by_its_own_words(text in "([aB1 '가나値İ\u{301}\u{fe0f}-]|.){0,30}", cut in 1..8_usize) {
        let is_safe = |c: char| !c.is_ascii() || matches!(c, 'a'..='z' | '0'..='9' | ' ');
        prop_assert!(terms(&text).chars().all(is_safe));

        let composed: String = text.nfc().collect();
        let starts = composed.split_whitespace().map(|word| word.chars().take(cut).collect::<String>());
        let query = starts.collect::<Vec<_>>().join(" ");
        if Query::parse(&query).is_some() {
            let unmarked = |text: String| text.replace(['⟦', '⟧'], "");
            prop_assert_eq!(found(&query, &text).map(unmarked), Some(unmarked(composed)));
        }
    }
}
