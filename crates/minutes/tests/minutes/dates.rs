use ieum_minutes::due_date;
use jiff::civil::{Date, date};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use unicode_normalization::UnicodeNormalization;

const WEDNESDAY: Date = date(2025, 12, 24);

/// Each line is a date, or `none`, and then the deadlines that mean it, with `|` between them.
#[track_caller]
fn assert_dates(held_on: Date, lines: &str) {
    let mut wrong = Vec::new();
    for (wanted, dues) in lines.lines().map(|line| line.trim().split_once(' ').unwrap()) {
        for due in dues.split('|') {
            let found = due_date(due, held_on).map_or("none".to_owned(), |date| date.to_string());
            if found != wanted {
                wrong.push(format!("{due} gave {found}, not {wanted}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn english_deadlines_become_dates() {
    assert_dates(
        WEDNESDAY,
        "2025-12-24 today | by EOD | tonight | later this afternoon | by the end of the day | this Wednesday
         2025-12-25 Tomorrow morning | by 3 p.m. tomorrow | first thing tomorrow | before tomorrow’s meeting
         2025-12-26 by Friday | this Friday | Fri. | EOD Friday | the day after tomorrow | end of the week
         2025-12-29 Monday | next Monday | this coming Monday | in five days | no later than Monday at 10
         2025-12-29 3 pm on Monday | Monday at 3:30 | 15:30 Monday
         2025-12-31 end of the month | by year-end | next Wednesday | in a week | a week from today | the 31st
         2026-01-02 Friday next week | next week on Friday | by the end of next week | next Friday, January 2
         2026-01-05 January 5th | Jan. 5 | the fifth of January | 5 January 2026 | by the 5th | Monday the 5th
         2026-01-05 2026-01-05 | 2026/1/5 | 2026-01-05T09:00 | the 5th of next month | January five
         2026-01-07 in two weeks | within 14 days | in a fortnight | in two weeks' time
         2026-01-21 January twenty-first | the twenty first of January | 1/21 | 21/1/2026
         2026-01-24 in a month
         2026-02-28 end of February
         2024-03-01 March 1, 2024",
    );
}

#[test]
fn korean_deadlines_become_dates() {
    assert_dates(
        WEDNESDAY,
        "2025-12-24 오늘 | 오늘 중으로 | 금일 오후 6시까지 | 퇴근 전까지 | 이번 주 수요일
         2025-12-25 내일까지요 | 내일 오전 열 시 | 낼 아침 | 내일 퇴근 전 | 내일(12/25) | 하루 뒤
         2025-12-26 모레 | 내일모레 | 금요일까지 | 이번주 금요일 | 금주 금요일 | 이틀 안에 | 늦어도 금요일 EOD
         2025-12-27 글피 | 3일 뒤 | 사흘 후에 | 삼 일 이내
         2025-12-28 일요일 | 이번 주 일요일 | 28일 | 이십팔일까지
         2025-12-29 월요일 | 다음 주 월요일 | 담주 월욜 | 차주 월요일 오전 중 | 다음 월요일 | 오는 월요일
         2025-12-31 월말 | 이번 달 말까지 | 이달 안에 | 말일 | 연말까지 | 일주일 뒤 | 12월 말
         2026-01-05 1월 5일 | 1월5일(월) | 5일까지 | 일월 오일 | 다음 달 5일 | 내년 1월 5일 | 다다음 주 월요일
         2026-01-05 2026년 1월 5일 월요일 | 2026. 1. 5. | 1/5까지
         2026-01-07 2주 뒤 | 이 주 후 | 두 주 안으로
         2026-01-24 한 달 뒤 | 1개월 후
         2026-01-31 다음 달 말 | 1월 말일까지
         2026-06-11 유월 십일 일
         2026-06-10 유월 십일",
    );
    assert_dates(WEDNESDAY, &format!("2025-12-26 {}", String::from_iter("모레까지".nfd())));
}

#[test]
fn words_that_fix_no_day_give_no_date() {
    assert_dates(
        WEDNESDAY,
        "none | soon | ASAP | next week | this week | in January | in a few days | in two or three days
         none next Friday | by Wednesday | Friday or Monday | after Friday | last Friday | around the 5th
         none a week before the launch | two days before Friday | in five working days | the next meeting
         none 1/5 | February 30 | 2026-13-01 | Friday, January 5 | December 20 | the first week of March
         none every Friday | the first Monday of March | not before Friday | early January | by noon
         none 다음 주 | 이번 주 중 | 다음 주 초 | 주말 | 조만간 | 다음 회의 전까지 | 1월 중 | 1월 초 | 금요일쯤
         none 출시 일주일 전 | 행사 3일 전까지 | 3일 전 | 지난 금요일 | 금요일 이후 | 목요일이나 금요일 | 매주 금요일
         none 이번 주 월요일 | 오늘 내일 | 2~3일 뒤 | 이삼일 뒤 | 영업일 3일 | 3일 동안 | 1월 5일(금) | 32일 | 5일부터",
    );
}

#[test]
fn a_date_follows_the_calendar() {
    assert_dates(date(2028, 1, 31), "2028-02-29 in a month | 다음 달 말 | February 29");
    assert_dates(date(2027, 1, 31), "none the 30th | February 29 | 다음 주 화요일 | next Tuesday");
    assert_dates(date(2027, 1, 2), "none 12월 30일\n 2027-09-30 9월 30일");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_deadline_with_no_year_is_never_in_the_past(
        words in prop::collection::vec(select(Vec::from_iter(
            "in by next this the end of 0 5 31st 999 days weeks month May Friday 이번 다음 주 달 말 월 일 십 뒤 금요일 İ".split(' ')
        )), 0..4),
        held_on in select(vec![Date::MIN, WEDNESDAY, date(2028, 2, 29), Date::MAX]),
    ) {
        prop_assert!(due_date(&words.join(" "), held_on).is_none_or(|date| date >= held_on));
    }
}
