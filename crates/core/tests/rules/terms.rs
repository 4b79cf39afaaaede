//! Replacing a term throughout, and telling it from a correction.

use ieum_core::*;
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use crate::scene::*;

fn swap(find: &str, with: &str) -> Swap {
    Swap::new(find, with).unwrap()
}

fn swapped(find: &str, with: &str, text: &str) -> String {
    let mut text = text.to_owned();
    swap(find, with).apply(&mut text);
    text
}

fn item(text: &str) -> MinutesItem {
    MinutesItem { text: text.into(), ..MinutesItem::default() }
}

#[test]
fn only_whole_words_are_replaced() {
    for (find, with, text, wanted) in [
        ("Jon", "John", "Jon, Jon's and (Jon’ll) Jon.", "John, John's and (John’ll) John."),
        ("Jon", "John", "'Jon' or Jon/Mina", "'John' or John/Mina"),
        ("Jon", "John", "Jonathan McJon Jon2 Jon-Paul Jon@example.com Jon\u{301}", ""),
        ("Don", "Dawn", "Don't ask O'Don", ""),
        ("Mark", "Marc", "Mark will mark it", "Marc will mark it"),
        ("bill", "build", "Bill it. Bill, the bill of Bill", "Build it. Build, the build of Bill"),
        ("i phone", "iPhone", "I phone sales", "iPhone sales"),
        ("iphone", "Iphone", "Iphone or iphone", "Iphone or Iphone"),
        ("Kim", "Kim Minsu", "Kim Minsu met Kim", "Kim Minsu met Kim Minsu"),
        ("Jon Smith", "Jon", "Jon Smith met Jon", "Jon met Jon"),
        ("a.*", "$0", "a.* and abc", "$0 and abc"),
        ("민수", "민서", "민수기 김민수 민수은 민수과장", ""),
        ("민수", "민서", "‘민수’가 민수님께서도", "‘민서’가 민서님께서도"),
        ("田中", "中田", "昨日田中さんとJonが", "昨日中田さんとJonが"),
    ] {
        let wanted = if wanted.is_empty() { text } else { wanted };
        assert_eq!(swapped(find, with, text), wanted);
    }
}

#[test]
fn a_particle_takes_the_form_that_the_new_term_calls_for() {
    let open =
        "민수가 민수는 민수를 민수와는 민수로서 민수랑 민수예요 민수였습니다 민수의 민수님이";
    let closed = "민석이 민석은 민석을 민석과는 민석으로서 민석이랑 민석이에요 민석이었습니다 민석의 민석님이";
    assert_eq!(swapped("민수", "민석", open), closed);
    assert_eq!(swapped("민석", "민수", closed), open);
    assert_eq!(swapped("민석", "민수", "민석이가 민석이한테"), "민수가 민수한테");
    assert_eq!(swapped("민석", "민철", "민석이가 민석으로 민석은"), "민철이가 민철로 민철은");
    assert_eq!(swapped("지라", "Notion", "지라를"), "Notion을");
    assert_eq!(swapped("APM", "API", "APM을 APM관련"), "API를 API관련");
    assert_eq!(swapped("슬랙", "Slack", "슬랙으로"), "Slack으로");
}

#[test]
fn terms_differ_and_are_short_and_have_letters() {
    let long = "가".repeat(MAX_TERM_CHARS + 1);
    for (find, with) in [("", "a"), ("a", " "), ("a", "a\n"), ("...", "a"), ("a", &long)] {
        assert_eq!(Swap::new(find, with), None, "{find} {with}");
    }
}

fn suggested(before: &str, after: &str) -> Option<Suggestion> {
    Suggestion::from_correction(before, after, |word| ["the", "is", "a", "mean"].contains(&word))
}

#[test]
fn a_correction_tells_the_term_that_it_changed() {
    for (before, after, find, with, is_name) in [
        ("ask Jon now", "Ask John, now.", "Jon", "John", true),
        ("It is “Jon’s”.", "It is “John’s”.", "Jon", "John", true),
        ("Jon said so to Jon's boss", "John said so to John's boss", "Jon", "John", true),
        ("on cooper net ease now", "on Kubernetes now", "cooper net ease", "Kubernetes", true),
        ("in see sharp.", "in C#.", "see sharp", "C#", true),
        ("the cash is cold", "the cache is cold", "cash", "cache", false),
        ("김민수가 합니다", "김민서가 합니다", "김민수", "김민서", true),
        ("김민수가 합니다", "김민석이 합니다", "김민수", "김민석", true),
        ("네, 지은님이 하세요", "네, 지윤님이 하세요", "지은", "지윤", true),
        ("박서은 차례", "박하은 차례", "박서은", "박하은", true),
        ("이하나 차례", "이두나 차례", "이하나", "이두나", true),
        ("김 과장이 합니다", "강 과장이 합니다", "김 과장", "강 과장", true),
        ("지라를 씁니다", "Jira를 씁니다", "지라", "Jira", true),
        ("예상을 봅시다", "예산을 봅시다", "예상", "예산", false),
    ] {
        let wanted = Suggestion { swap: swap(find, with), may_replace: true, is_name };
        assert_eq!(suggested(before, after), Some(wanted));
    }
    assert!(suggested("ask mean a", "ask Mina").is_some_and(|it| it.is_name && !it.may_replace));
}

#[test]
fn other_corrections_suggest_nothing() {
    for (before, after) in [
        ("ask john", "Ask John!"),
        ("its Jons", "it's Jon's"),
        ("ask Jon", "ask Jon's"),
        ("take a pen", "take the pen"),
        ("ask Kim now", "ask Kim Minsu now"),
        ("ask Kim Minsu", ""),
        ("Jon will go to Rome", "John will go to Roma"),
        ("민수가 합니다", "민수는 합니다"),
        ("민수 합니다", "민수가 합니다"),
    ] {
        assert_eq!(suggested(before, after), None, "{before}");
    }
}

#[test]
fn rows_are_corrected_and_reach_readers_but_only_once_the_meeting_is_finished() {
    let said = [(0..2, "Jon met Jon"), (5..7, "Jonathan")];
    let mut live = Scene::recording(30);
    live.transcribe(A, 0..20, &said);
    let refused = live.meeting.swap_in_rows(&swap("Jon", "John"), live.speech.clone());
    assert_eq!(refused, Err(Refusal::NotFinished));

    let mut scene = Scene::finished(30, &said, &[], 0);
    let cursor = scene.changes("").cursor;
    let (rows, count) =
        scene.meeting.swap_in_rows(&swap("Jon", "John"), scene.speech.clone()).unwrap();
    assert!(count == 2 && rows.len() == 1 && rows[0].corrected);
    scene.save(rows);
    let sent = Vec::from_iter(scene.changes(&cursor).rows.iter().map(describe));
    assert_eq!(sent, ["0-2 John met John"]);
}

#[test]
fn minutes_change_in_their_wording_and_in_owners_who_are_no_speakers() {
    let mut meeting = Scene::new().meeting;
    let speaker = meeting.add_speaker(Naming::Name("Jon Park".into())).unwrap();
    let minutes = |name: &str| {
        let point = MinutesItem { topic: Some(name.into()), ..item("Hiring") };
        let ticked = MinutesItem { done: true, tick_count: 1, ..item(&format!("Ask {name}")) };
        let (owner, owner_speaker) = (speaker.name.clone(), Some(speaker.id));
        Minutes {
            title: Some(format!("{name}'s plan")),
            summary: vec![point.clone(), point],
            actions: vec![
                MinutesItem { owner: Some(name.into()), ..ticked },
                MinutesItem { owner, owner_speaker, ..item("Book a room") },
            ],
            ..Minutes::default()
        }
    };
    let mut changed = minutes("Jon");
    assert_eq!(meeting.swap_in_minutes(&swap("Jon", "John"), &mut changed), 4);
    assert_eq!(changed, minutes("John"));
}

#[test]
fn a_label_in_the_minutes_follows_a_merge_and_a_name() {
    let mut meeting = Scene::new().meeting;
    let [first, second] = [(); 2].map(|()| meeting.add_speaker(Naming::Unknown).unwrap().id);
    let text = "Speaker 2's and Speaker 21's. 화자 2가 화자1과 화자 2명을";
    let mut minutes = Minutes { summary: vec![item(text)], ..Minutes::default() };
    assert!(!meeting.name_owners(&mut minutes));

    meeting.merge_speakers(second, first).unwrap();
    assert!(meeting.name_owners(&mut minutes));
    assert_eq!(
        minutes.summary[0].text,
        "Speaker 1's and Speaker 21's. 화자 1이 화자1과 화자 2명을"
    );
    meeting.name_speaker(first, Naming::Name("민수".into())).unwrap();
    assert!(meeting.name_owners(&mut minutes));
    assert_eq!(minutes.summary[0].text, "민수's and Speaker 21's. 민수가 민수와 화자 2명을");
}

/// Pieces that meet in every way that the rule tells apart.
fn jumble(most: usize) -> impl Strategy<Value = String> {
    let pieces = "Jon|jon|a|ß|İ|2|민수|석|이|가|은|으로|님|田| | |.|'|’s|-|\u{301}|\n";
    prop::collection::vec(select(Vec::from_iter(pieces.split('|'))), 1..most)
        .prop_map(|it| it.concat())
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_whole_term_is_replaced_and_replacing_it_back_restores_the_text(
        names in prop::sample::subsequence(vec![("민수", 0), ("지석", 1), ("하늘", 2), ("서아", 0)], 2).prop_shuffle(),
        words in prop::collection::vec((0..4_usize, 0..6_usize, select(vec![" ", ", ", ". "])), 0..12),
    ) {
        let endings = [[""; 3], ["가", "이", "이"], ["로", "으로", "로"], ["와도", "과도", "과도"], ["에게"; 3], ["랑", "이랑", "이랑"]];
        let old = names[0].0;
        let text = |(name, sound): (&str, usize)| {
            String::from_iter(words.iter().map(|&(kind, ending, gap)| match kind {
                0 => format!("김{old}{gap}"),
                1 => format!("{old}공원{gap}"),
                _ => format!("{name}{}{gap}", endings[ending][sound]),
            }))
        };
        let mut changed = text(names[0]);
        let count = swap(old, names[1].0).apply(&mut changed);
        prop_assert_eq!(count, words.iter().filter(|word| word.0 > 1).count());
        prop_assert_eq!(&changed, &text(names[1]));
        prop_assert_eq!(swapped(names[1].0, old, &changed), text(names[0]));
    }

    #[test]
    fn any_text_changes_only_if_a_replacement_is_counted(text in jumble(30), find in jumble(3), with in jumble(3)) {
        if let Some(swap) = Swap::new(&find, &with) {
            let mut changed = text.clone();
            prop_assert_eq!(swap.apply(&mut changed) == 0, changed == text);
        }
    }

    #[test]
    fn a_suggested_term_is_short_and_comes_from_the_correction(
        around in (jumble(8), jumble(8)), old in jumble(5), new in jumble(5),
    ) {
        let [before, after] = [old, new].map(|term| format!("{}{term}{}", around.0, around.1));
        if let Some(Suggestion { swap, .. }) = suggested(&before, &after) {
            for (text, term) in [(before, swap.find()), (after, swap.with())] {
                prop_assert!(text::one_line(&text).contains(term));
                prop_assert!(term.split(' ').filter(|it| it.contains(char::is_alphanumeric)).count() <= 3);
            }
        }
    }
}
