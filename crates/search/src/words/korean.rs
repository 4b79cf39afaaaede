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
const ASKING_STARTS: &str = "누구 누군 언제 어디 얼마 어떤 어떻 어땠 무엇 뭐 뭔 몇 했 하자 있 됐 정했 정하기 정해 결정 얘기 \
    이야기 말했 논의 제안했 제안한 내용 알려 회의에서 나왔";

pub fn is_ending(letters: &str) -> bool {
    ENDINGS.contains(letters)
}

pub fn only_asks(word: &str) -> bool {
    ASKING_STARTS.split(' ').any(|start| word.starts_with(start))
        || [word, without_ending(word)].iter().any(|word| is_among(ASKING, word))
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
