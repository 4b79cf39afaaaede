//! Finds the decisions that a later one took back.
//!
//! To mark a decision that stands is as wrong as to miss one that fell. So the later decision has to
//! say that it changes or denies something, and its words have to fit one earlier subject alone.

mod claim;
mod clauses;
mod values;
mod words;

pub use self::claim::Claim;
use self::claim::Said;

/// How many decisions back a reversal is looked for, which bounds the work.
const REACH: usize = 200;

/// For each of the decisions, which are in meeting order, the later one that replaced it.
pub fn replacements(mut claims: Vec<Claim>) -> Vec<Option<usize>> {
    let mut replaced_by = vec![None; claims.len()];
    for at in 0..claims.len() {
        let later = &claims[at];
        let mut fitting: Vec<usize> = (at.saturating_sub(REACH)..at)
            .filter(|&old| replaced_by[old].is_none())
            .filter(|&old| reverses(later, &claims[old], later.follows_directly && old + 1 == at))
            .collect();
        let subject = |old: &usize| &claims[*old].held.terms;
        let named = later.terms();
        if fitting.iter().any(|old| *subject(old) == named) {
            fitting.retain(|old| *subject(old) == named);
        }
        // A decision may have been said twice. If two different ones fit, neither is sure.
        let Some(first) = fitting.first().copied() else { continue };
        if fitting.iter().all(|old| subject(old) == subject(&first)) {
            fitting.iter().for_each(|&old| replaced_by[old] = Some(at));
            let (before, after) = claims.split_at_mut(at);
            after[0].inherit_subject(&before[first]);
        }
    }
    replaced_by
}

/// `is_adjacent` if nothing else came up between the two.
fn reverses(later: &Claim, earlier: &Claim, is_adjacent: bool) -> bool {
    // Half of "We'll ship on Friday and hire a tester" may stand.
    if later.is_qualified || earlier.is_compound || !later.dropped.is_within(&earlier.held) {
        return false;
    }
    let is_meant = is_adjacent || later.looks_back && !later.dropped.is_empty();
    calls_off(later, earlier)
        || brings_back(later, earlier)
        || gives_other_value(later, earlier, is_meant)
        || gives_other_choice(later, earlier, is_meant)
}

/// "We decided to cancel the offsite."
fn calls_off(later: &Claim, earlier: &Claim) -> bool {
    let denied = &later.dropped;
    // A bare "not to hire" may only mean not before the date that was set.
    let is_whole = later.cancels || later.retracts || earlier.held.is_within(denied);
    later.denies && is_whole && earlier.is_led_by(&denied.terms)
}

/// "We'll hire a designer after all."
fn brings_back(later: &Claim, earlier: &Claim) -> bool {
    let denied = &earlier.dropped;
    (later.retracts || later.looks_back)
        && earlier.held.is_empty()
        && !denied.terms.is_empty()
        && denied.is_within(&later.held)
        && later.held.is_within(denied)
        && !later.changes
}

/// "Let's move the launch to Monday."
fn gives_other_value(later: &Claim, earlier: &Claim, is_meant: bool) -> bool {
    let subject = later.terms();
    let is_prompted = !later.prompted_by.is_disjoint(&earlier.held.values);
    (later.changes || later.retracts || !later.dropped.values.is_empty())
        && values::differ(&later.held.values, &earlier.held.values)
        && subject.is_subset(&earlier.held.terms)
        && if subject.is_empty() { is_meant } else { is_prompted || earlier.is_led_by(&subject) }
}

/// "We'll use Postgres for the cache instead."
fn gives_other_choice(later: &Claim, earlier: &Claim, is_meant: bool) -> bool {
    let (Some(new), true) = (only_difference(&later.held, &earlier.held), later.replaces) else {
        return false;
    };
    let shares_subject = !later.held.terms.is_disjoint(&earlier.held.terms);
    if !later.dropped.terms.is_empty() {
        return earlier.held.phrases.contains(&later.dropped.terms)
            && (shares_subject || is_meant || earlier.held.terms == later.dropped.terms);
    }
    // A case that is made yellow may still be of rubber, but one supplier does replace another.
    let are_names =
        |old: &claim::Terms| old.is_subset(&earlier.held.names) && new.is_subset(&later.held.names);
    (shares_subject || is_meant)
        && only_difference(&earlier.held, &later.held).is_some_and(|old| are_names(&old))
}

/// The terms that `said` has and `other` lacks, if they are of one phrase.
fn only_difference(said: &Said, other: &Said) -> Option<claim::Terms> {
    let extra = &said.terms - &other.terms;
    (!extra.is_empty() && said.phrases.iter().any(|phrase| extra.is_subset(phrase)))
        .then_some(extra)
}
