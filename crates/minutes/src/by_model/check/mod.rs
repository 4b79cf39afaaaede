//! Verifies what code can of a model's items: that their rows exist, and have their figures and
//! names. It does not judge wording, and drops no item: one that fails is marked.

pub mod figures;
mod labels;
mod meeting;
mod numbers;
mod owners;

use std::{cell::OnceCell, collections::BTreeSet};

use ieum_core::{Language, Row, text::one_line};

use self::{figures::Figure, meeting::Meeting};
use super::{
    findings::Findings,
    lines::Listing,
    material::Material,
    point::Point,
    reply::{Item, MAX_CITED, MAX_LABEL_CHARS, MAX_TEXT_CHARS, Reply},
    speakers::Speakers,
};

/// A model often cites the answer and not the question, so this many rows on each side count too.
const NEAR_ROWS: usize = 2;

pub struct Checker<'a> {
    material: &'a Material<'a>,
    listing: &'a Listing,
    speakers: Speakers<'a>,
    meeting: OnceCell<Meeting>,
}

impl<'a> Checker<'a> {
    /// For a reply to the prompt that has this `listing`.
    pub fn new(material: &'a Material, listing: &'a Listing) -> Self {
        Self { material, listing, speakers: Speakers::of(material), meeting: OnceCell::new() }
    }

    pub fn findings(&self, reply: &Reply) -> Findings {
        let point = |item: &Item| {
            let rows = item.rows.iter().flat_map(|&number| self.listing.rows_of(number));
            self.point(&item.text, rows.copied().collect())
        };
        let key_point = |item: &Item| {
            Some(Point { topic: self.heading(item.topic.as_deref()), ..point(item)? })
        };
        let action = |item: &Item| {
            let point = point(item)?;
            let owner = self.owner(item.owner.as_deref(), &point.rows);
            Some(Point { owner, due: self.due(item.due.as_deref(), &point.rows), ..point })
        };
        let (other_points, summary) =
            reply.summary.iter().filter_map(key_point).partition(|it| it.rows.is_empty());
        Findings {
            title: self.heading(reply.title.as_deref()),
            summary,
            other_points,
            decisions: reply.decisions.iter().filter_map(point).collect(),
            actions: reply.actions.iter().filter_map(action).collect(),
            questions: reply.questions.iter().filter_map(point).collect(),
        }
    }

    /// None only if there is no text.
    pub fn point(&self, text: &str, rows: BTreeSet<usize>) -> Option<Point> {
        let mut text = Some(one_line(text)).filter(|text| !text.is_empty())?;
        // Services that ignore the schema get some slack, and no more.
        let too_long = text.char_indices().nth(2 * MAX_TEXT_CHARS).map(|(at, _)| at);
        if let Some(end) = too_long {
            text.replace_range(end.., "…");
        }
        let mut rows = Vec::from_iter(rows);
        let (written, said) = (self.speakers.without_numbered(&text), self.said_near(&rows));
        let figures = figures::written(&written);
        let is_verified = !rows.is_empty()
            && too_long.is_none()
            && self.has_figures(&figures, &said)
            && self.has_names(&written, &said);
        // A merged point inherits many rows. Those with one of its figures are kept first.
        if rows.len() > MAX_CITED {
            rows.sort_by_cached_key(|&row| {
                let said = figures::said(self.material.rows[row].text().unwrap_or_default());
                !figures.iter().flatten().any(|figure| said.contains(figure))
            });
            rows.truncate(MAX_CITED);
            rows.sort_unstable();
        }
        Some(Point { text, rows, unverified: !is_verified, ..Point::default() })
    }

    /// The date as written, if it is in the rows' own words. Only those can be turned into a day.
    pub fn due(&self, written: Option<&str>, rows: &[usize]) -> Option<String> {
        label(written?)
            .filter(|due| labels::is_definite(due) && labels::says(&self.said_near(rows), due))
    }

    /// A title or a topic cites nothing, so its figures may come from anywhere.
    fn heading(&self, written: Option<&str>) -> Option<String> {
        label(written?).filter(|heading| {
            let figures = figures::written(&self.speakers.without_numbered(heading));
            figures.iter().all(|forms| forms.iter().any(|it| self.meeting().figures.contains(it)))
        })
    }

    fn has_figures(&self, written: &[Vec<Figure>], said: &str) -> bool {
        let said = figures::said(said);
        let is_said = |figure: &Figure| {
            said.contains(figure)
                || matches!(figure, Figure::Month(_)) && self.meeting().figures.contains(figure)
        };
        written.iter().all(|forms| forms.iter().any(is_said))
    }

    fn has_names(&self, written: &str, said: &str) -> bool {
        !matches!(self.material.language, Language::ENGLISH | Language::KOREAN)
            || meeting::names(written).iter().all(|name| self.meeting().may_have(name, said))
    }

    fn meeting(&self) -> &Meeting {
        self.meeting.get_or_init(|| Meeting::of(self.material))
    }

    fn near(&self, rows: &[usize]) -> impl Iterator<Item = &Row> {
        let near = rows.iter().flat_map(|row| row.saturating_sub(NEAR_ROWS)..=row + NEAR_ROWS);
        BTreeSet::from_iter(near).into_iter().filter_map(|row| self.material.rows.get(row))
    }

    fn said_near(&self, rows: &[usize]) -> String {
        Vec::from_iter(self.near(rows).filter_map(Row::text)).join("\n")
    }
}

fn label(text: &str) -> Option<String> {
    Some(one_line(text)).filter(|label| (1..=2 * MAX_LABEL_CHARS).contains(&label.chars().count()))
}
