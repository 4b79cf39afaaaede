//! A day as people name it, and its date.

use jiff::{
    Span,
    civil::{Date, Weekday},
};

/// A date with no year that went by less than this long ago is a slip, and not next year's.
const JUST_PAST_DAYS: i32 = 90;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Day {
    /// Today, unless another day is named: "EOD", but "EOD Friday".
    CloseOfBusiness,
    InDays(i32),
    InMonths(i32),
    /// "Friday".
    Coming(Weekday),
    /// "This Friday".
    This(Weekday),
    /// "Next Friday": the coming one to some, and next week's to others.
    Next(Weekday),
    /// Of the week that is so many weeks on. A week starts on Monday.
    OfWeek(i32, Weekday),
    OfMonth(Month, DayOfMonth),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Month {
    /// The first in which that day is still to come.
    Unsaid,
    /// So many months on.
    Ahead(i32),
    Named(Year, i32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Year {
    Unsaid,
    Ahead(i32),
    Named(i32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DayOfMonth {
    Number(i32),
    Last,
}

impl Day {
    pub fn of_month(year: Year, month: i32, day: i32) -> Self {
        Self::OfMonth(Month::Named(year, month), DayOfMonth::Number(day))
    }

    pub fn weekday(self) -> Option<Weekday> {
        match self {
            Self::Coming(day) | Self::This(day) | Self::Next(day) | Self::OfWeek(_, day) => {
                Some(day)
            }
            _ => None,
        }
    }

    pub fn date(self, today: Date) -> Option<Date> {
        let in_days = |days: i32| today.checked_add(Span::new().try_days(days).ok()?).ok();
        let until = |day: Weekday| i32::from(today.weekday().until(day));
        let in_week = |day: Weekday| {
            i32::from(day.to_monday_zero_offset() - today.weekday().to_monday_zero_offset())
        };
        // To some a week starts on Sunday, so that on a Sunday "next week" is in doubt.
        let is_sunday = today.weekday() == Weekday::Sunday;
        match self {
            Self::CloseOfBusiness => Some(today),
            Self::InDays(days) => in_days(days),
            Self::InMonths(months) => in_months(today, months),
            // On a Friday, "by Friday" is today or a week on.
            Self::Coming(day) => in_days(until(day)).filter(|date| *date != today),
            Self::This(day) => in_days(until(day)),
            Self::Next(day) if in_week(day) > 0 || is_sunday && day != Weekday::Sunday => None,
            Self::Next(day) => in_days(in_week(day) + 7),
            Self::OfWeek(0, day) if is_sunday => in_days(until(day)),
            Self::OfWeek(..) if is_sunday => None,
            Self::OfWeek(weeks, day) => in_days(in_week(day) + 7 * weeks).filter(|it| *it >= today),
            Self::OfMonth(month, day) => month.date(day, today),
        }
    }
}

impl Month {
    fn date(self, day: DayOfMonth, today: Date) -> Option<Date> {
        let ahead = |months| day.within(in_months(today.first_of_month(), months)?);
        let in_year = |year: i32, month: i32| {
            day.within(Date::new(year.try_into().ok()?, month.try_into().ok()?, 1).ok()?)
        };
        let this_year = i32::from(today.year());
        match self {
            Self::Unsaid => ahead(0).and_then(|it| if it >= today { Some(it) } else { ahead(1) }),
            Self::Ahead(months) => ahead(months).filter(|date| *date >= today),
            Self::Named(Year::Named(year), month) => in_year(year, month),
            Self::Named(Year::Ahead(years), month) => in_year(this_year + years, month),
            Self::Named(Year::Unsaid, month) => {
                let dates = (this_year - 1..=this_year + 1).filter_map(|it| in_year(it, month));
                let mut recent = dates.filter(|date| (today - *date).get_days() < JUST_PAST_DAYS);
                recent.next().filter(|date| (0..366).contains(&(*date - today).get_days()))
            }
        }
    }
}

impl DayOfMonth {
    fn within(self, month: Date) -> Option<Date> {
        match self {
            Self::Number(day) => month.with().day(day.try_into().ok()?).build().ok(),
            Self::Last => Some(month.last_of_month()),
        }
    }
}

fn in_months(date: Date, months: i32) -> Option<Date> {
    date.checked_add(Span::new().try_months(months).ok()?).ok()
}
