//! Korean words, whose particles and endings a question must not have to get right.

use std::{collections::HashSet, sync::LazyLock};

use super::is_among;

static ENDINGS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    let endings = "은 는 이 가 을 를 의 에 로 와 과 도 만 에서 으로 에는 에서는 으로는 로는 에게 한테 까지 부터 보다 마다 \
        이나 이랑 랑 라고 이라고 라는 이라는 이야 인가 인가요 였지 이었지 였더라 이었더라 예요 이에요 입니다 입니까 \
        하기로 하자고 하자는 하는 하면 하고 해야 한다고 합니다 했지 했어 했어요 했나 했나요 했더라 했었지 했습니다 \
        됐지 되는 되나요 기로 자고 자는 다고 는지 나요 더라 들 들을 들이 들은 님 님이 님은 님께서 씨가";
    endings.split(' ').collect()
});
/// After one syllable, the other particles are as often a word's second: 회의, 물가, 결과.
const SURE_PARTICLES: &str = "은 는 을 를 에";

const ASKING: &str = "누가 어느 무슨 뭘 왜 몇 우리 우리가 저희 저희가 내가 제가 하기로 하는 하면 하고 한 할 되지 돼 되나요 된 \
    정한 말한 대해 대해서 대한 관련 관련된 사람 거 거야 거지 것 게 건 데 때 수 안 그 이 좀 아이디어";
/// No other word begins as these do.
const ASKING_STARTS: &str =
    "누구 누군 언제 어디 얼마 어떤 어떻 어땠 무엇 뭐 뭔 몇 했 있 됐 정했 말했 제안했 나왔";
/// These also begin nouns and names: 내용증명, 정해인.
const ASKING_STEMS: &str =
    "하자고 하자는 하자던 정하기 정해 결정 얘기 이야기 논의 제안한 내용 알려 회의에서";
/// What follows a stem, several in a row, beside the endings above.
const INFLECTIONS: &str = "하 해 한 할 했 합 되 돼 된 될 됐 됩 였 었 았 지 진 졌 져 죠 요 어 야 나 냐 니 까 다 습 던 게 기 서 \
    데 면 인지 인데 줘 주 세요 줄래 봐 좀 거 건 것 사항 내용 목록 아이템";

pub fn is_ending(letters: &str) -> bool {
    ENDINGS.contains(letters)
}

pub fn only_asks(word: &str) -> bool {
    ASKING_STARTS.split(' ').any(|start| word.starts_with(start))
        || ASKING_STEMS.split(' ').any(|stem| is_form_of(stem, word))
        || [word, without_ending(word)].iter().any(|word| is_among(ASKING, word))
}

/// Whether the word is the stem, with nothing but endings after it.
pub fn is_form_of(stem: &str, word: &str) -> bool {
    let Some(rest) = word.strip_prefix(stem) else { return false };
    // One syllable begins too many words: 분기, 일지.
    if stem.chars().count() == 1 {
        return rest.is_empty() || is_ending(rest);
    }
    // By byte: whether endings lead up to it.
    let mut is_reached = Vec::from_iter((0..=rest.len()).map(|at| at == 0));
    for (at, _) in rest.char_indices() {
        for ending in ENDINGS.iter().copied().chain(INFLECTIONS.split(' ')) {
            if is_reached[at] && rest[at..].starts_with(ending) {
                is_reached[at + ending.len()] = true;
            }
        }
    }
    is_reached[rest.len()]
}

/// The word without the longest ending that it may have.
pub fn without_ending(word: &str) -> &str {
    let mut cuts = word.char_indices().enumerate().skip(1);
    let cut = cuts.find(|&(kept, (at, _))| {
        let ending = &word[at..];
        is_ending(ending)
            && (kept > 1 || ending.chars().count() > 1 || is_among(SURE_PARTICLES, ending))
    });
    cut.map_or(word, |(_, (at, _))| &word[..at])
}
