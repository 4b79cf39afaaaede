//! Deadlines in English and Korean: the words that give one, and the day that they mean.

mod day;
mod english;
mod korean;
mod numbers;
mod spoken;
mod wording;

use std::sync::LazyLock;

use ieum_core::Minutes;
use jiff::civil::Date;
use unicode_normalization::UnicodeNormalization;

pub(crate) use self::spoken::{Due, find};
use self::{day::Day, wording::Wording};

/// A longer text is a remark, and not a deadline.
const MAX_DUE_BYTES: usize = 300;

static ENGLISH: LazyLock<Wording> = LazyLock::new(english::wording);
static KOREAN: LazyLock<Wording> = LazyLock::new(korean::wording);

/// Sets each action's `due_date` from its `due`. If the meeting's day is not known, none has one.
pub fn date_actions(minutes: &mut Minutes, held_on: Option<Date>) {
    for action in &mut minutes.actions {
        let date = action.due.as_deref().zip(held_on).and_then(|(due, day)| due_date(due, day));
        action.due_date = date.map(|date| date.to_string());
    }
}

/// The day that `due` means, when it was said in a meeting held on `held_on`.
///
/// There is none if the words are vague ("next week"), can mean two days ("next Friday", on a
/// Monday), or count from something else ("a week before the launch").
pub fn due_date(due: &str, held_on: Date) -> Option<Date> {
    if due.len() > MAX_DUE_BYTES {
        return None;
    }
    let mut rest = due.nfkc().collect::<String>().replace('’', "'").to_lowercase();
    rest = rest.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut days = Vec::new();
    let is_korean = ieum_core::text::is_korean(&rest);
    let wordings: &[&Wording] = if is_korean { &[&KOREAN, &ENGLISH] } else { &[&ENGLISH] };
    for wording in wordings {
        days.extend(wording.take_days(&mut rest)?);
    }
    for wording in wordings {
        wording.take_trimmings(&mut rest);
    }
    // Any other word may shift the day or put it in doubt: "after Friday", "금요일쯤".
    if rest.contains(char::is_alphanumeric) {
        return None;
    }
    agreed(&days, held_on)
}

/// The one date that all of `days` mean. Beside a date, a weekday only has to fit it.
fn agreed(days: &[Day], held_on: Date) -> Option<Date> {
    let mut named = days.iter().filter(|day| **day != Day::CloseOfBusiness);
    let Some(lead) = named.clone().min_by_key(|day| day.weekday().is_some()) else {
        return (!days.is_empty()).then_some(held_on);
    };
    let date = lead.date(held_on)?;
    let fits = |day: &Day| match day.date(held_on) {
        Some(own) if !matches!(day, Day::Coming(_)) => own == date,
        _ => day.weekday() == Some(date.weekday()),
    };
    named.all(fits).then_some(date)
}
