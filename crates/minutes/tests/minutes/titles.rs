use ieum_minutes::excerpts;

use crate::{minutes, talk};

#[test]
fn a_meeting_that_says_what_it_is_for_is_named_so() {
    for (said, title) in [
        ("So, today's meeting is about the library roof.", "Library roof"),
        ("We're here to discuss iPad leasing.", "iPad leasing"),
        ("Hi all, welcome to the quarterly budget review.", "Quarterly budget review"),
        ("자, 그럼 물류센터 이전 회의 시작하겠습니다.", "물류센터 이전 회의"),
        ("오늘은 도서관 지붕 공사 건으로 모였습니다.", "도서관 지붕 공사"),
        ("오늘 안건은 신규 채용입니다.", "신규 채용"),
    ] {
        assert_eq!(minutes(&[said]).title.as_deref(), Some(title));
    }
}

#[test]
fn words_that_name_no_subject_give_no_title() {
    for said in [
        "Welcome to the meeting.",
        "Welcome to our second meeting.",
        "We're here to talk about what you found.",
        "Today's meeting is about a few things.",
        "Is this the budget meeting?",
        "We decided to ship on Friday.",
        "회의 시작하겠습니다.",
        "다들 오셨으니까 회의 시작할게요.",
        "오늘 안건은 세 가지입니다.",
        "오늘은 금요일입니다.",
        "오늘은 과장님 생일입니다.",
    ] {
        assert_eq!(minutes(&[said]).title, None, "{said}");
    }
}

#[test]
fn a_subject_names_the_meeting_only_if_no_other_comes_near_it() {
    let title = |subjects: &[&str]| {
        let said = (0..24).map(|n| format!("The {} is at {n}.", subjects[n % subjects.len()]));
        excerpts(&talk(&Vec::from_iter(said)), &[], &[]).title
    };
    assert_eq!(title(&["library roof", "budget"]).as_deref(), Some("Library roof"));
    assert_eq!(title(&["library roof", "car park"]), None);
}
