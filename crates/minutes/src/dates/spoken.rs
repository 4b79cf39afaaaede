//! Finds the deadline in a sentence, among days that are named for other reasons.

use std::sync::LazyLock;

use ieum_core::text::is_korean;
use regex::{Captures, Regex};

use super::{english, korean, wording::group};
use crate::text::pattern::{compile, expand};

/// The words of a sentence that say by when.
#[derive(Clone, PartialEq, Eq)]
pub struct Due {
    pub words: String,
    /// It comes with a "by" or a "까지", so it can be nothing else.
    pub is_marked: bool,
}

const ENGLISH_PARTS: &[(&str, &str)] = &[
    // Without a "by", these are seldom deadlines.
    (
        "<limit>",
        "<time>( (on )?<when>)?|the <ordinal>( of (this|the|next) month)?|(the |our )?next meeting|the weekend|mid-?<month>|<month>",
    ),
    (
        "<when>",
        "<relative>|<week>|(the )?day after tomorrow|tomorrow|today|tonight|this (morning|afternoon|evening)|((this coming|this|next) )?<weekday>(,? (of )?<Week>|,? <date>|,? the <ordinal>)?|<date>|<span>|asap|as soon as possible",
    ),
    ("<relative>", "(a|the|<count>) (day|week)s? (before|after|from) (the |our )?[a-z]+"),
    ("<week>", "((early|late) )?<Week>(,? (on |by )?<weekday>)?"),
    (
        "<date>",
        r"[0-9]{4}-[0-9]{2}-[0-9]{2}|<month>\.? (the )?<Day><Year>|(the )?(<ordinal> (of )?|[0-9]{1,2} )<month><Year>",
    ),
    (
        "<span>",
        "<end> ((the|this|next) )?(day|week|month|year|quarter|sprint|<month>)|eo[dwm]|close of business|(this|next) (month|quarter|sprint|weekend)|(in|within)( the next)? (a few|a couple of|a|<count>) (working |business )?(day|week|fortnight|month)s?",
    ),
    (
        "<time>",
        r"noon|midday|lunch(time)?|<count>(:[0-9]{2})? ?(am|pm|a\.m\.|p\.m\.|o'clock)|[0-9]{1,2}:[0-9]{2}",
    ),
    ("<weekday>", "(mon|tues|wednes|thurs|fri|satur|sun)day"),
    (
        "<month>",
        "january|february|march|april|(?-i:May)|june|july|august|september|october|november|december|jan|feb|aug|sept?|oct|nov|dec",
    ),
];

static ENGLISH: LazyLock<Regex> = LazyLock::new(|| {
    let when = "(<when>)( <when>)?( (morning|afternoon|evening|night)| (at|by) <time>)?";
    let [when, limit] = [when, "<limit>"].map(|it| unnamed(it, ENGLISH_PARTS, english::PARTS));
    let by = "by|before|no later than|due(?: at| on)?";
    compile(&format!(r"(?i-u)\b(?:(?P<by>{by}) (?P<limit>{when}|{limit})|(?P<when>{when}))\b"))
});

/// The day before these words, or after them, is that of something else: "the agenda for Friday".
static ENGLISH_OTHER: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [
        r"\b(for|of|from|about|since|to|last|every|after|until|till|the|around|not|[a-z]{2,}[^e]ed)( on)? $|\b(because|since|which|when|who)\b|\b(book|schedule|reserve|arrange|set up|for|about)\b.* on $",
        r"^'s|^ (meeting|call)\b|\b(so|but)\b.*\b(i|you|we)\b",
    ]
    .map(|pattern| compile(&format!("(?i){}", pattern.replace(r"\b", r"(?-u:\b)"))))
});

const KOREAN_PARTS: &[(&str, &str)] = &[
    (
        "<when>",
        "<relative>|<Week>( <Weekday>| 초| 말| 중반)?|((다음|이번|오는) )?<Weekday>|<Year><Month>( <Day>( <Weekday>)?| 말일?| 초| 중순)?|<Ahead>( <Day>| 말일?| 초)?|월말|말일|연말|주말|(내일 )?모레|내일|낼|글피|오늘|금일|명일|(다음|담) (회의|미팅)|<interval> <later>|<Day>",
    ),
    (
        "<relative>",
        "[가-힣a-z]+_<interval> 전|(출시|배포|릴리스|오픈|행사|계약|접수|승인|[가-힣]+고( 나서)?)_<interval> <later>",
    ),
    (
        "<interval>",
        "하루|이틀|사흘|나흘|닷새|열흘|보름|며칠|(<number>|한|두|세) (주일?|일|달|개월)",
    ),
    (
        "<time>",
        "오전|오후|아침|점심|저녁|밤|퇴근|회의|미팅|때|날|([0-9]{1,2}|열 (한|두)?|한|두|세|네|다섯|여섯|일곱|여덟|아홉) 시( 반)?",
    ),
];

static KOREAN: LazyLock<Regex> = LazyLock::new(|| {
    let when = "<when>( <time>){0,3}|(<time> ){1,2}전|(오전|오후)( <time>)?|(출시|배포|릴리스|오픈|행사) 전";
    let when = unnamed(when, KOREAN_PARTS, korean::PARTS);
    let ending = "(?P<particle>까[지진][가-힣]*|(에는|에|엔|으로|로)?요?)";
    let pattern =
        format!("(?:^|[_,])(?P<when>(?:{when})(?: (?:이내|중|안|내|전))?){ending}(?:$|[_,.?!])");
    compile(&pattern.replace(' ', " ?").replace('_', " "))
});

/// After a day: a reason or an excuse that it belongs to, and a thing that it is the date of.
static KOREAN_OTHER: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [
        "(라서|여서|[있없]어서|[^테 ]니까|[인한은는]데|지만|때문에|어렵고|힘들고|무리고|안 되고),? ",
        "^ ([^ ]*[^ 에을를가이도] ){0,2}[^ ]*[은는] |^ ([^ ]+ )?([^ ]*[한된온던신할될]|있을|쓸) [^ ]+ |^ (회의|미팅|행사)",
    ]
    .map(compile)
});

/// The sentence's deadline, unless it has two.
pub fn find(sentence: &str) -> Option<Due> {
    let mut found = if is_korean(sentence) { in_korean(sentence) } else { in_english(sentence) };
    if found.iter().any(|due| due.is_marked) {
        found.retain(|due| due.is_marked);
    }
    found.dedup();
    found.pop().filter(|_| found.is_empty())
}

fn in_english(sentence: &str) -> Vec<Due> {
    let due = |found: Captures| {
        let whole = found.get(0)?;
        let (before, after) = (&sentence[..whole.start()], &sentence[whole.end()..]);
        let by = group(&found, "by").to_lowercase();
        let is_marked = !by.is_empty() || whole.as_str().starts_with("within");
        let words = found.name("limit").filter(|_| by != "before").unwrap_or(whole).as_str();
        // "By the second supplier" is no date.
        let is_adjective = words.ends_with(['t', 'd', 'h'])
            && words.rsplit(' ').nth(1) == Some("the")
            && !words.contains(char::is_numeric)
            && !words.ends_with("month")
            && !words.ends_with("weekend")
            && after.starts_with(' ');
        let [other_before, other_after] = &*ENGLISH_OTHER;
        let is_other = !is_marked && (other_before.is_match(before) || other_after.is_match(after));
        let is_in_doubt = after.starts_with(" or ") || before.ends_with(" or ");
        (!is_other && !is_adjective && !is_in_doubt).then(|| Due { words: words.into(), is_marked })
    };
    ENGLISH.captures_iter(sentence).filter_map(due).collect()
}

fn in_korean(sentence: &str) -> Vec<Due> {
    let mut dues = Vec::new();
    let mut from = 0;
    while let Some(found) = KOREAN.captures_at(sentence, from)
        && let (Some(when), Some(particle)) = (found.name("when"), found.name("particle"))
    {
        from = particle.end();
        let (before, after) = (&sentence[..when.start()], &sentence[from..]);
        let (words, particle) = (when.as_str().trim(), particle.as_str());
        let is_marked = particle.starts_with('까') || words.ends_with(['중', '안', '내']);
        let [is_reason, is_dated] = KOREAN_OTHER.each_ref().map(|other| other.is_match(after));
        let counts_from_today =
            ["내일", "낼", "모레", "글피", "오늘", "금", "이번", "다", "담", "차"]
                .iter()
                .any(|start| words.starts_with(start) && !words.starts_with("금요일"));
        let is_own = if particle.starts_with(['에', '엔']) {
            // 이 일에 is also "to this work".
            !words.starts_with("이 일")
        } else {
            !particle.ends_with('로') && counts_from_today && !words.ends_with(['의', '팅'])
        };
        let is_other = ["부터 ", "지난 ", "지난주 ", "저번 주 ", "지난 주 ", "매주 ", "이나 "]
            .iter()
            .any(|word| before.ends_with(word));
        if !is_reason && !is_other && (is_marked || is_own && !is_dated) {
            dues.push(Due { words: words.to_owned(), is_marked });
        }
    }
    dues
}

/// The pattern with its parts put in, and with no group that captures.
fn unnamed(pattern: &str, own: &[(&str, &str)], shared: &[(&str, &str)]) -> String {
    let expanded = expand(&[&expand(&[pattern], own)], shared);
    compile(r"\((\?P<[a-z_]+>|\?:|(?P<next>[^?]))").replace_all(&expanded, "(?:$next").into_owned()
}
