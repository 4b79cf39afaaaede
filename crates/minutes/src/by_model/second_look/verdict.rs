//! What the model says on a second look, and what that does to the item.

use serde::Deserialize;

use super::{Kind, Look};
use crate::by_model::{
    check::Checker, findings::Findings, material::Material, point::Point, reply,
};

pub struct Verdict {
    standing: Standing,
    /// The row that has the last word, if the model named one that it was shown.
    row: Option<usize>,
    written: Written,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Stands,
    Doubted,
    /// A later row replaced the decision, called the action off or answered the question.
    Overtaken,
}

#[derive(Deserialize)]
struct Written {
    row: Option<i64>,
    verdict: String,
    owner: Option<String>,
    due: Option<String>,
    answer: Option<String>,
}

impl Look {
    /// None if the reply is not in the form asked for.
    pub fn read(&self, reply: &str) -> Option<Verdict> {
        let written: Written = reply::parse(reply)?;
        let mut known = self.item.kind.standings().iter();
        let (_, standing) = known.find(|(word, _)| word.eq_ignore_ascii_case(&written.verdict))?;
        let row = written.row.and_then(|row| self.prompt.listing.rows_of(row).first().copied());
        Some(Verdict { standing: *standing, row, written })
    }

    /// Ends the look at the item. With no verdict it is unverified.
    pub fn conclude(&self, verdict: Option<Verdict>, findings: &mut Findings, material: &Material) {
        let checker = Checker::new(material, &self.prompt.listing);
        let point = match self.item.kind {
            Kind::Decision => &mut findings.decisions[self.item.index],
            Kind::Action => &mut findings.actions[self.item.index],
            Kind::Question => &mut findings.questions[self.item.index],
        };
        point.is_looked_at = true;
        let Some(verdict) = verdict else {
            point.unverified = true;
            return;
        };
        match (self.item.kind, verdict.standing) {
            (Kind::Action, Standing::Stands) => verdict.assign(point, &checker),
            (_, Standing::Stands) => {}
            // What replaces a decision comes after it.
            (Kind::Decision, Standing::Overtaken) if verdict.row > point.rows.last().copied() => {
                point.superseded = true;
            }
            (Kind::Question, Standing::Overtaken) => match verdict.answer(point, &checker) {
                Some(answer) => {
                    findings.other_points.push(answer);
                    findings.questions.remove(self.item.index);
                }
                None => point.unverified = true,
            },
            _ => point.unverified = true,
        }
    }
}

impl Verdict {
    /// Corrects an action's owner and date, or marks it where the two readings cannot be reconciled.
    fn assign(&self, action: &mut Point, checker: &Checker) {
        let mut rows = action.rows.clone();
        rows.extend(self.row.filter(|row| !action.rows.contains(row)));
        rows.sort_unstable();

        let owner = checker.owner(self.written.owner.as_deref(), &rows);
        if owner.is_nobody() {
            action.unverified |= !action.owner.is_nobody();
        } else if owner != action.owner {
            action.unverified |= checker.names(&action.text, &action.owner);
            action.owner = owner;
            action.rows.clone_from(&rows);
        }
        action.unverified |= !checker.takes_part(&action.owner, &rows);

        let due = checker.due(self.written.due.as_deref(), &rows);
        // "Friday" is no correction of "next Friday".
        let is_news = |due: &String| !action.due.as_ref().is_some_and(|old| old.contains(due));
        if let Some(due) = due.filter(is_news) {
            action.due = Some(due);
            action.rows = rows;
        }
    }

    /// The answer as a key point under its question, so that the question does not vanish unseen.
    fn answer(&self, question: &Point, checker: &Checker) -> Option<Point> {
        let rows = question.rows.iter().copied().chain([self.row?]).collect();
        let answer = checker.point(self.written.answer.as_deref()?, rows)?;
        let unverified = answer.unverified || question.unverified;
        Some(Point { topic: Some(question.text.clone()), unverified, ..answer })
    }
}
