//! How English names a day. Patterns match whole words.

use jiff::civil::Weekday;
use regex::{Captures, Regex};

use super::{
    day::{Day, DayOfMonth::*, Month, Year},
    numbers,
    wording::{Form, Wording, group},
};
use crate::text::pattern::{compile, expand};

pub const PARTS: &[(&str, &str)] = &[
    (
        "<Weekday>",
        "(?P<weekday>(mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thur?s?|fri|sat|sun)",
    ),
    ("<Week>", "(?P<week>this week|next week|(the )?week after next)"),
    (
        "<Month>",
        "(?P<month>jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)",
    ),
    ("<Year>", "(,? (?P<year>[0-9]{4}|this year|next year))?"),
    ("<Day>", "(?P<day><ordinal>|<count>)"),
    ("<Ordinal>", "(?P<day><ordinal>)"),
    ("<Count>", "(?P<count>a|<count>)"),
    ("<end>", "(the )?(end|last day) of"),
    (
        "<ordinal>",
        "[0-9]{1,2}(st|nd|rd|th)|((twenty|thirty)[ -])?(first|second|third|(four|fif|six|seven|eigh|nin)th)|(ten|eleven|twelf|<teen>|twentie|thirtie)th",
    ),
    ("<count>", "[0-9]{1,3}|(twenty|thirty)([ -]<digit>)?|<teen>|ten|eleven|twelve|<digit>"),
    ("<teen>", "(thir|four|fif|six|seven|eigh|nine)teen"),
    ("<digit>", "one|two|three|four|five|six|seven|eight|nine"),
];

const FORMS: &[Form] = &[
    (
        "(?P<year>[0-9]{4})[-/.] ?(?P<month>[0-9]{1,2})[-/.] ?(?P<day>[0-9]{1,2})(t[0-9:]+)?",
        |found| {
            let number = |name| group(found, name).parse().ok();
            Some(Day::of_month(year(found), number("month")?, number("day")?))
        },
    ),
    // Some write the day first, and some the month.
    ("(?P<one>[0-9]{1,2})/(?P<other>[0-9]{1,2})(/(?P<year>[0-9]{4}))?", |found| {
        let number = |name| group(found, name).parse::<i32>().ok();
        let (one, other) = (number("one")?, number("other")?);
        let (month, day) = (one.min(other), one.max(other));
        (day > 12 || day == month).then(|| Day::of_month(year(found), month, day))
    }),
    ("(the )?<Ordinal> of (?P<ahead>this|the|next) month", |found| {
        Some(Day::OfMonth(Month::Ahead(ahead(found)), Number(day(found)?)))
    }),
    (r"<Month>\.? (the )?<Day><Year>", month_and_day),
    ("(the )?<Day> (of )?<Month><Year>", month_and_day),
    ("<end> <Month><Year>", |found| {
        Some(Day::OfMonth(Month::Named(year(found), month(found)?), Last))
    }),
    ("<end> ((?P<ahead>this|the|next) )?month|month[ -]end|eom", |found| {
        Some(Day::OfMonth(Month::Ahead(ahead(found)), Last))
    }),
    ("<end> ((?P<ahead>this|the|next) )?year|year[ -]end|eoy", |found| {
        Some(Day::of_month(Year::Ahead(ahead(found)), 12, 31))
    }),
    ("<end> ((?P<ahead>this|the|next) )?week|eow", |found| {
        Some(Day::OfWeek(ahead(found), Weekday::Friday))
    }),
    ("<Weekday>,? (of )?<Week>", weekday_of_week),
    ("<Week>,? (on |by )?<Weekday>", weekday_of_week),
    ("(in |within )?<Count> (?P<unit>day|week|fortnight|month)s? from (now|today)", interval),
    (
        "(in|within)( the next)? <Count> (?P<unit>day|week|fortnight|month)s?('s?)?( time)?",
        interval,
    ),
    ("(the )?day after tomorrow", |_| Some(Day::InDays(2))),
    ("tomorrow", |_| Some(Day::InDays(1))),
    ("today|tonight|this (morning|afternoon|evening)", |_| Some(Day::InDays(0))),
    ("<end> (the )?(day|business|play)|close of (business|play)|eod|cob", |_| {
        Some(Day::CloseOfBusiness)
    }),
    ("next <Weekday>", |found| weekday(found).map(Day::Next)),
    ("(this )?coming <Weekday>", |found| weekday(found).map(Day::Coming)),
    ("this <Weekday>", |found| weekday(found).map(Day::This)),
    ("<Weekday>", |found| weekday(found).map(Day::Coming)),
    ("the <Ordinal>", day_alone),
    ("(?P<day>[0-9]{1,2})(st|nd|rd|th)", day_alone),
];

const TRIMMINGS: &[&str] = &[
    r"(at|by|before) <count>([:.][0-9]{2}| thirty)? ?(am|pm|a\.m|p\.m|o'clock)?",
    r"<count>([:.][0-9]{2})? ?(am|pm|a\.m|p\.m|o'clock)|[0-9]{1,2}:[0-9]{2}",
    "no later than|on or before|at the latest|latest|later|first thing|in time for|end of",
    "by|on|before|until|till|for|at|in|due|deadline|the|s|sometime",
    "morning|afternoon|evening|night|noon|midday|midnight|lunch|lunchtime|meeting|call|stand-?up",
];

pub fn wording() -> Wording {
    Wording::new(FORMS, TRIMMINGS, words)
}

fn words(alternatives: &[&str]) -> Regex {
    compile(&format!(r"(?i-u)\b(?:{})\b", expand(alternatives, PARTS)))
}

fn month_and_day(found: &Captures) -> Option<Day> {
    Some(Day::of_month(year(found), month(found)?, day(found)?))
}

fn day_alone(found: &Captures) -> Option<Day> {
    Some(Day::OfMonth(Month::Unsaid, Number(day(found)?)))
}

fn weekday_of_week(found: &Captures) -> Option<Day> {
    let weeks = match group(found, "week") {
        "this week" => 0,
        "next week" => 1,
        _ => 2,
    };
    Some(Day::OfWeek(weeks, weekday(found)?))
}

fn interval(found: &Captures) -> Option<Day> {
    let count = numbers::english(group(found, "count"))?;
    Some(match group(found, "unit") {
        "day" => Day::InDays(count),
        "week" => Day::InDays(7 * count),
        "fortnight" => Day::InDays(14 * count),
        _ => Day::InMonths(count),
    })
}

fn ahead(found: &Captures) -> i32 {
    i32::from(group(found, "ahead") == "next")
}

fn year(found: &Captures) -> Year {
    match group(found, "year") {
        "this year" => Year::Ahead(0),
        "next year" => Year::Ahead(1),
        digits => digits.parse().map_or(Year::Unsaid, Year::Named),
    }
}

fn month(found: &Captures) -> Option<i32> {
    let months = "jan feb mar apr may jun jul aug sep oct nov dec";
    numbers::place(months, group(found, "month").get(..3)?)
}

fn day(found: &Captures) -> Option<i32> {
    numbers::english(group(found, "day"))
}

fn weekday(found: &Captures) -> Option<Weekday> {
    let place = numbers::place("mon tue wed thu fri sat sun", group(found, "weekday").get(..3)?)?;
    Weekday::from_monday_one_offset(place as i8).ok()
}
