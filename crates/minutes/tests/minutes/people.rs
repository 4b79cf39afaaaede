use ieum_minutes::speaker_named;

use crate::speakers;

/// Each case is `name as said=whole name`, with nothing after the sign for nobody.
#[track_caller]
fn assert_means(names: &[&str], cases: &str) {
    let speakers = speakers(names);
    for (said, wanted) in cases.split('|').map(|case| case.split_once('=').unwrap()) {
        let found = speaker_named(said.trim(), &speakers).and_then(|it| it.name.as_deref());
        assert_eq!(found.unwrap_or_default(), wanted.trim(), "{said}");
    }
}

#[test]
fn a_part_of_a_name_means_the_one_speaker_whom_it_fits() {
    assert_means(
        &["Mina Park", "Okafor, Chidi", "Seo-yeon Lee", "Marketing Lead", ""],
        "Mina=Mina Park | mina park=Mina Park | Dr. Okafor=Okafor, Chidi | Chidi Okafor=Okafor, Chidi
         | Seoyeon=Seo-yeon Lee | the marketing lead=Marketing Lead | Mina Cho= | Min= | the= | =",
    );
    assert_means(
        &["한도윤", "오세린 과장", "남궁민준", "류하람(디자인)"],
        "도윤 님=한도윤 | 도윤씨=한도윤 | 도윤이=한도윤 | 한 대리님=한도윤 | 한 도윤=한도윤 | 오과장=오세린 과장
         | 과장님=오세린 과장 | 세린 님=오세린 과장 | 민준=남궁민준 | 하람 님=류하람(디자인)
         | 오 부장= | 김도윤= | 부장님= | 님= | 디자인팀=",
    );
}

#[test]
fn a_name_that_fits_two_speakers_means_neither() {
    assert_means(&["Mina", "Mina Park", "Tom Park"], "Mina= | Park= | Mina Park=Mina Park");
    assert_means(&["한도윤", "오도윤", "한세린"], "도윤 님= | 한 대리= | 한도윤 님=한도윤");
    assert_means(&["한도윤 대리", "한세린 과장", "한하람"], "한 과장님=한세린 과장");
}
