//! Wording that settles something only in the right place.

use ieum_core::Note;
use ieum_minutes::excerpts;

use crate::{note, talk};

/// The numbers of decisions and actions, when `line` is said at `place` among 50 rows.
fn counts(line: &str, place: usize, notes: &[Note]) -> (usize, usize) {
    let mut said = vec!["The weather was fine."; 50];
    said[place] = line;
    let minutes = excerpts(&talk(&said), &[], notes);
    (minutes.decisions.len(), minutes.actions.len())
}

#[test]
fn a_hint_counts_as_the_meeting_closes_or_at_a_bookmark_and_not_elsewhere() {
    for (line, wanted) in [
        ("The brochure must include a price list.", (1, 0)),
        ("You need to come up with a seating plan.", (0, 1)),
        ("The next step is to measure the hall.", (0, 1)),
        ("결제 화면에는 반드시 환불 안내가 들어가야 합니다.", (1, 0)),
        ("민아 님이 견적서를 검토하셔야 합니다.", (0, 1)),
    ] {
        assert_eq!(counts(line, 10, &[]), (0, 0), "{line}");
        assert_eq!(counts(line, 46, &[]), wanted, "{line}");
        assert_eq!(counts(line, 10, &[note(45_000, "")]), wanted, "{line}");
    }
}

#[test]
fn a_decision_recalled_in_korean_is_not_listed() {
    assert_eq!(counts("지난 회의에서 금요일에 배포하기로 했습니다.", 46, &[]), (0, 0));
}

#[test]
fn a_long_meeting_opens_with_its_agenda_and_recalls_earlier_decisions_in_passing() {
    let decisions = |lines: &[(usize, &str)]| {
        let mut said = vec!["The forecast held."; 200];
        lines.iter().for_each(|&(place, line)| said[place] = line);
        excerpts(&talk(&said), &[], &[]).decisions.len()
    };
    let (plan, decided) = ("We're going to use a scoring sheet.", "We decided to paint the hall.");
    assert_eq!([5, 100].map(|place| decisions(&[(place, plan)])), [0, 1]);
    assert_eq!(decisions(&[(5, "We'll launch on Friday.")]), 1);
    assert_eq!(decisions(&[(20, decided)]), 1);
    assert_eq!(decisions(&[(100, "After a long debate we decided to paint the hall.")]), 1);
    assert_eq!(
        [20, 100].map(|place| decisions(&[(2, "Here are the minutes."), (place, decided)])),
        [0, 1]
    );
    assert_eq!(decisions(&[(98, "The plan is the same as last time."), (100, decided)]), 0);
    assert_eq!(decisions(&[(100, "The oak chairs we decided on are dear.")]), 0);
}
