//! The words with which a decision changes an earlier one.

use ieum_core::text::is_korean;

use crate::text::lexicon::WordList;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Gives something another date or amount.
    Moves,
    /// Puts one thing in another's place.
    Replaces,
    /// Says no to the words beside it.
    Denies,
    /// Denies them, as something that had been settled.
    Cancels,
    /// Has second thoughts.
    Retracts,
    /// Points to what was said earlier.
    LooksBack,
    /// Adds to a decision or narrows it, so that the two can both stand.
    Qualifies,
    /// Says nothing of the subject.
    Light,
}

pub static CONCLUDING: WordList = WordList::new("then 그럼 그러면");
pub static POINTING: WordList = WordList::new("that that's 그날 그날은 그때 그때는 그건");

static ENGLISH: [(Role, WordList); 7] = [
    (
        Role::Moves,
        WordList::new(
            "move moves moved moving push pushed pushing postpone postponed postponing delay delayed \
             delaying reschedule rescheduled rescheduling raise raised lower lowered increase \
             increased reduce reduced extend extended",
        ),
    ),
    (Role::Replaces, WordList::new("instead switch switched switching change changed changing")),
    (Role::Denies, WordList::new("not never against drop dropped dropping")),
    (
        Role::Cancels,
        WordList::new(
            "cancel cancelled canceled cancelling canceling scrap scrapped scrapping abandon \
             abandoned abandoning reverse reversed reversing",
        ),
    ),
    (Role::LooksBack, WordList::new("earlier")),
    (
        Role::Qualifies,
        WordList::new(
            "also too another more extra additional again yet only before until without unless if \
             except other both after under over above less all every everything everyone much many",
        ),
    ),
    (
        Role::Light,
        WordList::new(
            "use used using hold held holding set date plan plans work works wait forward chose \
             chosen choose settled stick happen place pm o'clock percent",
        ),
    ),
];

/// Of two words. They come before the lists of single words.
const ENGLISH_PAIRS: [(Role, &str); 6] = [
    (Role::Retracts, "after all,scratch that,forget that,second thought,second thoughts"),
    (Role::Retracts, "change of,changed our,changed my,our mind,our minds,my mind"),
    (Role::Replaces, "rather than"),
    (Role::Cancels, "call off,called off,calling off,no longer"),
    (Role::Qualifies, "as well,for now,right now,this time"),
    (Role::Light, "why not"),
];

/// By the starts of words.
const KOREAN: [(Role, &str); 8] = [
    (
        Role::Moves,
        "미루 미룹 미뤄 미룬 미룰 연기 당기 당깁 당겨 앞당 늦추 늦춥 늦춰 옮기 옮깁 옮겨 연장 조정 \
         올립시 올리죠 내립시 내리죠 늘립시 늘리죠 줄입시 줄이죠 낮춥시 낮추죠",
    ),
    (Role::Replaces, "바꾸 바꿉 바꿔 바꾼 바꿀 변경 교체 말고 대신 아니라"),
    (Role::Denies, "않 말자 맙시 말기로 빼 뺍 뺀 제외"),
    (Role::Cancels, "취소 철회 백지화 번복 없던"),
    (Role::Retracts, "정정 생각해보니 아니다"),
    (Role::LooksBack, "아까 앞서 방금"),
    (
        Role::Qualifies,
        "추가로 또한 아직 당장 당분간 이번에는 이번엔 나머지 전에 전까 이전 이후 후에 이상 이하",
    ),
    (
        Role::Light,
        "일정 날짜 최종 정했 정한 정하 정합 열기로 연다 쓰기로 쓰죠 씁시 쓰겠 쓴다 사용하 사용한 가기로 갈게 간다 \
         잡기로 잡죠 잡겠 잡을 넣기로 개최 선정 픽스 원으로 원에",
    ),
];

/// The role of the word that stands between the other two.
pub fn role(before: &str, word: &str, next: &str) -> Option<Role> {
    let acts = |role: &Role| matches!(role, Role::Moves | Role::Replaces | Role::Cancels);
    listed_role(before, word, next).filter(|role| !(acts(role) && is_noun(before, word, next)))
}

/// "The change" and "예약 취소는" are subjects, and change nothing.
fn is_noun(before: &str, word: &str, next: &str) -> bool {
    let nouns = ["취소", "철회", "변경", "교체", "연기", "연장", "조정"];
    let Some(ending) = nouns.iter().find_map(|noun| word.strip_prefix(noun)) else {
        return matches!(before, "the" | "a" | "this" | "our");
    };
    let rest = if ending.is_empty() { next } else { ending };
    !rest.is_empty() && !rest.starts_with(|letter| "하합할해했한함되됐됩된입".contains(letter))
}

fn listed_role(before: &str, word: &str, next: &str) -> Option<Role> {
    if is_korean(word) {
        return match word {
            "안" | "못" if !before.ends_with(|c: char| c.is_ascii_alphanumeric()) => {
                Some(Role::Denies)
            }
            "또" | "더" => Some(Role::Qualifies),
            "원" => Some(Role::Light),
            _ => {
                let has = |starts: &str| starts.split(' ').any(|start| word.starts_with(start));
                KOREAN.iter().find(|(_, starts)| has(starts)).map(|(role, _)| *role)
            }
        };
    }
    if (word, next) == ("price", "the") {
        return Some(Role::Light);
    }
    let is_it = |pair: &str| {
        pair.split_once(' ').is_some_and(|pair| pair == (before, word) || pair == (word, next))
    };
    let paired = ENGLISH_PAIRS.iter().find(|(_, pairs)| pairs.split(',').any(is_it));
    let single = || ENGLISH.iter().find(|(_, list)| list.has(word)).map(|(role, _)| *role);
    paired.map(|(role, _)| *role).or_else(single).or(word.ends_with("n't").then_some(Role::Denies))
}
