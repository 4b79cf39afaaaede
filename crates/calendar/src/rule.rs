//! Follows a recurrence rule, within limits on the work that it may cause.

use std::{cell::Cell, ops::Range};

use ieum_core::Millis;
use rrule::{Frequency, RRule, RRuleSet, Tz, Unvalidated};

use crate::time::{DAY, Time, Wall, Zone};

const MAX_RULE_BYTES: usize = 2_000;
const MAX_TIMES_A_DAY: usize = 48;
/// Work is counted in days that a rule looks at. Making an occurrence costs about ten of those.
const OCCURRENCE_WORK: i64 = 10;
/// The library spends about this much before it gives up on a rule that never comes true.
const MAX_RULE_WORK: i64 = 3_000_000;
const MAX_FEED_WORK: i64 = 100_000_000;

/// The work that a feed's rules have caused.
#[derive(Default)]
pub struct Budget(Cell<i64>);

impl Budget {
    pub fn is_spent(&self) -> bool {
        self.0.get() > MAX_FEED_WORK
    }

    fn spend(&self, work: i64) {
        self.0.set(self.0.get() + work);
    }
}

/// The times in `span` at which a series begins, `start` among them. None if the rule cannot be
/// read, or repeats more often than a meeting could.
pub fn expand(text: &str, start: &Time, span: &Range<Wall>, budget: &Budget) -> Option<Vec<Wall>> {
    let Rule { pattern, count, until } = Rule::parse(text, &start.zone)?;
    let is_over = |wall| until.as_ref().is_some_and(|until| is_after(&start.at(wall), until));
    if start.wall >= span.end || is_over(start.wall.max(span.start)) || budget.is_spent() {
        return Some(Vec::new());
    }
    let set = repeating(&pattern, start.wall)?;
    let mut later = set.into_iter().map(|time| Millis(time.timestamp_millis()));

    let (mut found, mut wall, mut number) = (Vec::new(), start.wall, 1);
    let work = loop {
        let work = (wall - start.wall).0 / DAY.0 + number * OCCURRENCE_WORK;
        if work > MAX_RULE_WORK {
            budget.spend(work);
            return None;
        }
        if wall >= span.end || is_over(wall) {
            break work;
        }
        found.extend(span.contains(&wall).then_some(wall));
        if count == Some(number) {
            break work;
        }
        let Some(next) = later.find(|&next| next > start.wall) else { break MAX_RULE_WORK };
        (wall, number) = (next, number + 1);
    };
    budget.spend(work);
    Some(found)
}

/// The library is given only the pattern. It would read the end in this machine's time zone.
struct Rule {
    pattern: String,
    count: Option<i64>,
    until: Option<Time>,
}

impl Rule {
    fn parse(text: &str, zone: &Zone) -> Option<Self> {
        let text = (text.len() <= MAX_RULE_BYTES).then(|| text.to_uppercase().replace(' ', ""))?;
        let (mut pattern, mut count, mut until) = (Vec::new(), None, None);
        for part in text.split(';').filter(|part| !part.is_empty() && !part.starts_with("X-")) {
            match part.split_once('=')? {
                ("COUNT", number) => count = Some(number.parse().ok()?),
                ("UNTIL", time) => until = Some(Time::parse(time, zone)?),
                ("RSCALE", "GREGORIAN") => {}
                _ => pattern.push(part),
            }
        }
        Some(Self { pattern: pattern.join(";"), count, until })
    }
}

/// Repeats in UTC, whose clock never jumps, and so stands for any clock.
fn repeating(pattern: &str, start: Wall) -> Option<RRuleSet> {
    let start = chrono::DateTime::from_timestamp_millis(start.0)?.with_timezone(&Tz::UTC);
    let rule = pattern.parse::<RRule<Unvalidated>>().ok()?.validate(start).ok()?;
    let hours = if rule.get_by_hour().is_empty() { 24 } else { rule.get_by_hour().len() };
    let times_a_day = hours * rule.get_by_minute().len() * rule.get_by_second().len();
    let is_frantic = matches!(rule.get_freq(), Frequency::Minutely | Frequency::Secondly);
    (!is_frantic && times_a_day <= MAX_TIMES_A_DAY)
        .then(|| RRuleSet::new(start).rrule(rule).limit())
}

fn is_after(occurrence: &Time, until: &Time) -> bool {
    if until.is_day {
        occurrence.wall >= until.wall + DAY
    } else if occurrence.is_day && matches!(until.zone, Zone::Utc) {
        // It is the last day's local midnight, or the second before the next one.
        let is_end_of_day = until.wall.0.rem_euclid(60_000) != 0;
        occurrence.wall + Millis(is_end_of_day.into()) > until.day_of_series()
    } else {
        occurrence.moment() > until.moment()
    }
}
