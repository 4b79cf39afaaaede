//! How Korean names a day. Spacing is unreliable, so a space in a pattern is optional.

use jiff::civil::Weekday;
use regex::{Captures, Regex};

use super::{
    day::{Day, DayOfMonth::*, Month, Year},
    numbers,
    wording::{Form, Wording, group},
};
use crate::text::pattern::{compile, expand};

pub const PARTS: &[(&str, &str)] = &[
    ("<Weekday>", "(?P<weekday>[월화수목금토일])(요일|욜)"),
    ("<Week>", "(?P<ahead>이번|요번|금|다다음|다담|차차|다음|담|차|내) 주"),
    ("<Ahead>", "(?P<ahead>이번|요번|이|다다음|다음|담|내) 달"),
    ("<Year>", "((?P<year>[0-9]{4}|내|금) 년 |(?P<this_year>올해) )?"),
    ("<Month>", "(?P<month>[0-9]{1,2}|십 [일이]?|[일이삼사오유육칠팔구시]) 월"),
    ("<Day>", "(?P<day><number>) 일"),
    ("<later>", "뒤|후|안|이내|내|있다가"),
    ("<number>", "[0-9]{1,3}|[이삼]? 십 <digit>?|<digit>"),
    ("<digit>", "[일이삼사오육칠팔구]"),
];

const FORMS: &[Form] = &[
    (r"(?P<year>[0-9]{4})[-/.] (?P<month>[0-9]{1,2})[-/.] (?P<day>[0-9]{1,2})", month_and_day),
    ("(?P<month>[0-9]{1,2})/(?P<day>[0-9]{1,2})", month_and_day),
    ("<Week> (의 )?<Weekday>", |found| Some(Day::OfWeek(ahead(found), weekday(found)?))),
    ("다음 <Weekday>", |found| weekday(found).map(Day::Next)),
    ("(이번|요번) <Weekday>", |found| weekday(found).map(Day::This)),
    ("((오는|돌아오는) )?<Weekday>", |found| weekday(found).map(Day::Coming)),
    (r"\((?P<weekday>[월화수목금토일])\)", |found| weekday(found).map(Day::Coming)),
    ("<Year><Month> <Day>", month_and_day),
    ("<Year><Month> 말일?", |found| {
        Some(Day::OfMonth(Month::Named(year(found), number(found, "month")?), Last))
    }),
    ("<Ahead> <Day>", |found| {
        Some(Day::OfMonth(Month::Ahead(ahead(found)), Number(number(found, "day")?)))
    }),
    ("<Ahead> (월말|말일?|안|내|중|까지)|월 말일?|말일", |found| {
        Some(Day::OfMonth(Month::Ahead(ahead(found)), Last))
    }),
    ("(올해 )?연말|올해 (말|안|내|중|까지)|연내", |_| {
        Some(Day::of_month(Year::Ahead(0), 12, 31))
    }),
    ("((내일|낼) )?모레", |_| Some(Day::InDays(2))),
    ("그글피", |_| Some(Day::InDays(4))),
    ("글피", |_| Some(Day::InDays(3))),
    ("내일|명일|낼", |_| Some(Day::InDays(1))),
    ("오늘|금일", |_| Some(Day::InDays(0))),
    ("퇴근 전", |_| Some(Day::CloseOfBusiness)),
    ("(?P<days>하루|이틀|사흘|나흘|닷새|엿새|열흘|보름) <later>", |found| {
        match group(found, "days") {
            "열흘" => Some(Day::InDays(10)),
            "보름" => Some(Day::InDays(15)),
            days => numbers::place("하루 이틀 사흘 나흘 닷새 엿새", days).map(Day::InDays),
        }
    }),
    (
        "(?P<count><number>|한|두|세|네|다섯|여섯) (?P<unit>주일?|일|달|개월) <later>",
        |found| {
            let count = number(found, "count")?;
            Some(match group(found, "unit") {
                "일" => Day::InDays(count),
                "주" | "주일" => Day::InDays(7 * count),
                _ => Day::InMonths(count),
            })
        },
    ),
    // "3일 전" counts back from something else.
    ("(오는 )?<Day>(?P<back> 전)?", |found| {
        let day = Number(number(found, "day")?);
        (group(found, "back").is_empty()).then_some(Day::OfMonth(Month::Unsaid, day))
    }),
];

const TRIMMINGS: &[&str] = &[
    "([0-9]{1,2}|열 (한|두)?|한|두|세|네|다섯|여섯|일곱|여덟|아홉) 시( 반| [0-9]{1,2} 분)?",
    "오전|오후|아침|점심|저녁|밤|새벽|정오|자정|퇴근|출근|회의|미팅|늦어도|바로|일찍|마감|기한",
    "까지|이전|전|중|안|내|으로|로|에|엔|는|요|날|때",
];

pub fn wording() -> Wording {
    Wording::new(FORMS, TRIMMINGS, any)
}

fn any(alternatives: &[&str]) -> Regex {
    compile(&expand(alternatives, PARTS).replace(' ', " ?"))
}

fn month_and_day(found: &Captures) -> Option<Day> {
    Some(Day::of_month(year(found), number(found, "month")?, number(found, "day")?))
}

fn number(found: &Captures, name: &str) -> Option<i32> {
    numbers::korean(group(found, name))
}

/// How many weeks or months on.
fn ahead(found: &Captures) -> i32 {
    match group(found, "ahead") {
        "다다음" | "다담" | "차차" => 2,
        "다음" | "담" | "차" | "내" => 1,
        _ => 0,
    }
}

fn year(found: &Captures) -> Year {
    match (group(found, "year"), group(found, "this_year")) {
        ("내", _) => Year::Ahead(1),
        ("금", _) | (_, "올해") => Year::Ahead(0),
        (digits, _) => digits.parse().map_or(Year::Unsaid, Year::Named),
    }
}

fn weekday(found: &Captures) -> Option<Weekday> {
    let place = numbers::place("월 화 수 목 금 토 일", group(found, "weekday"))?;
    Weekday::from_monday_one_offset(place as i8).ok()
}
