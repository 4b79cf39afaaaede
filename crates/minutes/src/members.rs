//! Which of a workspace's members an action falls to.

use ieum_core::{MinutesItem, Person, Speaker, UserId};

use crate::people::Name;

/// What stands between several owners, as a model or a person writes them.
const JOINS: [&str; 10] = ["&", "/", ";", "+", "·", " and ", " 및 ", "와 ", "과 ", "랑 "];

/// A workspace's members, by their names.
pub struct Members(Vec<(UserId, Name)>);

impl Members {
    pub fn new(people: impl IntoIterator<Item = Person>) -> Self {
        Self(people.into_iter().map(|it| (it.user_id, Name::read(&it.name))).collect())
    }

    /// Whether the member is the action's owner, or one of them. `speakers` are its meeting's.
    pub fn owns(&self, member: UserId, action: &MinutesItem, speakers: &[Speaker]) -> bool {
        let (None, Some(owner)) = (action.owner_id, &action.owner) else {
            return action.owner_id == Some(member);
        };
        let meant = |name: &str| {
            let speaker = speakers.iter().find(|it| it.name.as_deref() == Some(name.trim()));
            speaker.and_then(|it| it.user_id).map_or_else(|| self.called(name), |id| vec![id])
        };
        // "Kim, Mina" may be one person.
        let whole = meant(owner);
        if !whole.is_empty() || action.owner_speaker.is_some() {
            return whole.contains(&member);
        }
        let listed = JOINS.iter().fold(owner.clone(), |list, join| list.replace(join, ","));
        listed.contains(',') && listed.split(',').any(|name| meant(name).contains(&member))
    }

    /// All whose very name it is, or else the only one whose name it is a part of.
    fn called(&self, name: &str) -> Vec<UserId> {
        let said = Name::read(name);
        let fitting = Vec::from_iter(self.0.iter().filter(|(_, known)| said.fit(known).is_some()));
        let is_meant = |known: &Name| fitting.len() == 1 || *known == said;
        fitting.iter().filter(|(_, known)| is_meant(known)).map(|(id, _)| *id).collect()
    }
}
