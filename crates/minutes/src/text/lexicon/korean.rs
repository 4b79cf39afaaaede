//! Korean words. Grammar is in a word's ending, and its meaning in the first syllables.

use ieum_core::text::is_hangul_syllable;

use super::word_list::WordList;

pub static FILLERS: WordList =
    WordList::new("어 어어 음 음음 으음 아 아아 으 흠 엄 그니까 인제 뭐랄까 뭐냐 뭐지 있잖아요");
/// Fillers when the speaker lingers on them.
pub static HESITATIONS: WordList = WordList::new("그 저 저기 뭐 막 이제 좀 약간 그러니까 에");
pub static BACKCHANNELS: WordList = WordList::new("네 네네 넵 넵넵 넹 예 예예 응 응응 그렇죠 그쵸");
/// Fillers at the start of a sentence.
pub static OPENERS: WordList = WordList::new(
    "네 네네 넵 예 응 자 자자 뭐 에 그럼 그러면 그래서 그리고 근데 그런데 그러니까 아무튼 어쨌든 그래 오케이 \
     일단 먼저 참 야",
);
/// A sentence that starts with one of these depends on the one before.
pub static LEANS_BACK: WordList =
    WordList::new("그게 그건 그거 그거는 그걸 그것도 왜냐하면 아니 아니요");
/// These make a quotation of the sentence before them.
pub static QUOTATIVES: WordList = WordList::new("라고 라는 하고 이렇게 하는 싶어서");

/// The names of Latin letters, as in a code that is spelt out.
pub static LETTERS: WordList = WordList::new(
    "에이 비 씨 디 에프 지 에이치 제이 케이 엘 엠 엔 피 큐 알 에스 티 유 브이 더블유 엑스 와이 제트",
);

/// Stems that say nothing of the subject.
static COMMON: WordList = WordList::new(
    "저 제 나 내 너 네 예 응 이 그 것 거 건 걸 게 수 때 데 분 등 중 쪽 좀 잘 더 또 다 안 못 한 할 될 된 왜 뭐 막 자 \
     님 씨 말 일 전 후 뒤 저희 우리 제가 저도 내가 나도 네가 니가 너가 이거 이건 이걸 이것 이게 이런 이렇 이제 \
     이번 저거 저런 저기 여기 거기 요거 지금 오늘 아까 다음 먼저 일단 우선 근데 하지 또는 혹시 아마 약간 조금 \
     많이 너무 정말 진짜 되게 아주 매우 계속 다시 바로 따로 거의 아직 이미 벌써 사실 제일 가장 모두 전부 다들 \
     여러 어떤 어떻 어느 무슨 뭔가 뭐가 누가 누구 언제 어디 얼마 아니 아닌 아닙 아무 어쨌 하고 하는 하면 하게 \
     하기 하겠 하죠 하자 하나 하니 하시 하세 하셨 하신 하도 하려 하여 하던 한다 한번 할게 할까 할지 합니 합시 \
     해서 해요 해야 해도 해주 해줘 해보 해볼 해봐 되는 되면 되고 되어 되지 되죠 되겠 되니 된다 됩니 돼요 돼서 \
     입니 이고 이에 예요 거예 거야 거고 거죠 거지 거든 거라 겁니 건데 건가 걸로 것으 것도 것이 수도 때문 대해 \
     대한 위해 위한 통해 관련 경우 정도 부분 생각 말씀 얘기 이야 보면 보니 보시 보겠 볼게 봐요 봐야 주세 주시 \
     주셔 드리 드릴 드립 드려 부탁 감사 고맙 수고 안녕 죄송 알겠 알았 모르 네네 오케 가지 갖고 다른 쪽으 \
     가죠 가자 갑시 가는 가겠 결정 확정 진행 정리 괜찮",
);
/// No word that starts with one of these says anything of the subject.
const COMMON_STARTS: &str = "있없했됐같좋않싶맞봤님";
static TITLES: WordList =
    WordList::new("님 씨 대리 과장 차장 부장 팀장 매니 책임 선임 주임 이사 실장");
/// What people are called by, as a pattern. One that ends in another comes before it.
pub const RANKS: &str = "본부장|센터장|파트장|위원장|부사장|부회장|사무관|주무관|연구원|변호사|매니저|대리|과장|차장|부장|팀장|실장|\
                         국장|소장|원장|점장|사장|회장|이사|상무|전무|대표|책임|선임|수석|주임|사원|총무|간사|교수|박사|선생|선배|프로|쌤";

/// Whether the syllable closes with the consonant, which is one of ㄴ, ㄹ, ㅂ and ㅆ.
pub fn closes_with(syllable: char, consonant: char) -> bool {
    // Unicode orders syllables so that the closing consonant goes round in 28 steps.
    let closing = [('ㄴ', 4), ('ㄹ', 8), ('ㅂ', 17), ('ㅆ', 20)];
    is_hangul_syllable(syllable)
        && closing.contains(&(consonant, (syllable as u32 - '가' as u32) % 28))
}

/// The part of a word that its inflections share: two syllables, or a figure or foreign word.
pub fn stem(word: &str) -> Option<&str> {
    let stem = match word.find(is_hangul_syllable)? {
        0 => first_syllables(word),
        foreign_len => &word[..foreign_len],
    };
    let is_pointer = stem.starts_with('그') && !matches!(stem, "그룹" | "그림");
    let is_common = COMMON.has(stem) || stem.starts_with(|c| COMMON_STARTS.contains(c));
    (!is_pointer && !is_common && !FILLERS.has(word)).then_some(stem)
}

fn first_syllables(word: &str) -> &str {
    let end = word.char_indices().nth(2).map_or(word.len(), |(at, _)| at);
    let two = &word[..end];
    let one = two.strip_suffix(['은', '는', '을', '를', '에']).filter(|one| !one.is_empty());
    if COMMON.has(two) { two } else { one.unwrap_or(two) }
}

/// The word without the particle that marks a subject, an object or a place.
pub fn without_particle(word: &str) -> &str {
    let mut stems = "에서는 에서 으로 까지 은 는 을 를 이 가 에 로"
        .split(' ')
        .filter_map(|it| word.strip_suffix(it));
    stems.find(|stem| stem.chars().count() > 1).unwrap_or(word)
}

/// Whether the word can be read as a number: 공, 칠칠, 이십, 하나.
pub fn is_numeral(word: &str) -> bool {
    static NATIVE: WordList =
        WordList::new("하나 둘 셋 넷 다섯 여섯 일곱 여덟 아홉 열 스물 서른 마흔 쉰 제로 빵");
    let is_digit = |letter| "공영일이삼사오육륙칠팔구십백천만억".contains(letter);
    NATIVE.has(word) || !word.is_empty() && word.chars().all(is_digit)
}

/// Whether the word follows a person's name.
pub fn is_title(word: &str) -> bool {
    word.starts_with(['님', '씨']) || TITLES.has(first_syllables(word))
}

/// Parts a word from the rank at its end: 박과장 is 박 and 과장.
pub fn split_title(word: &str) -> (&str, Option<&'static str>) {
    let split = |rank| Some((word.strip_suffix(rank)?, Some(rank)));
    RANKS.split('|').find_map(split).unwrap_or((word, None))
}

/// Whether 네 before this word means "four" or "your".
pub fn follows_determiner(word: &str) -> bool {
    let nouns = "명 개 번 시 가지 분 달 배 곳 군데 건 생각 말";
    let particles = [
        "", "이", "가", "은", "는", "을", "를", "에", "만", "도", "째", "간", "까지", "으로", "로",
    ];
    nouns
        .split(' ')
        .filter_map(|noun| word.strip_prefix(noun))
        .any(|rest| particles.contains(&rest))
}

pub fn negates(word: &str) -> bool {
    matches!(word, "안" | "못" | "말고" | "말자" | "맙시다") || word.starts_with('않')
}

/// Whether the word can only be the last of a sentence.
pub fn ends_sentence(word: &str) -> bool {
    let mut letters = word.chars().rev();
    let [last, second, third] = [(); 3].map(|()| letters.next().unwrap_or(' '));
    match (second, last) {
        ('니', '다' | '까') | ('시', '다') => closes_with(third, 'ㅂ'),
        (_, '요') => "어아해세에예네게까래지나군든대봐줘돼워와가져려고구셔라쳐내".contains(second),
        (_, '죠') | ('거', '야') | ('잖', '아') | ('시', '오') => true,
        (_, '어') => closes_with(second, 'ㅆ') && second != '있',
        // 할게 is a promise, but 길게 and 힘들게 are adverbs, and 할 게 is often written as 할게.
        (_, '게') => "낼볼릴줄둘".contains(second) || second == '할' && third != ' ',
        _ => false,
    }
}

/// Whether the word is the last of its sentence, given that the speaker stopped after it.
pub fn may_end_sentence(word: &str) -> bool {
    let is_promise =
        word.strip_suffix('게').is_some_and(|verb| verb.ends_with(|c| closes_with(c, 'ㄹ')));
    let is_wondering = ends_in(word, "되나 있나 없나 했나");
    let is_plain_ending =
        word.ends_with(|c| "요다어아야지자해돼래네까줘봐냐니든걸와워려져라함됨임".contains(c));
    let goes_on = "까지 보다 마다 위해 대해 통해 해야 어야 아야 하지 되지 니까 올해 담당자 사용자";
    ends_sentence(word) || is_promise || is_wondering || is_plain_ending && !ends_in(word, goes_on)
}

/// Whether the word has a particle that calls for a verb.
pub fn needs_more(word: &str) -> bool {
    ends_in(word, "을 를 는 기로 걸로 것으로 제가 내가")
}

pub fn ends_clause(word: &str) -> bool {
    ends_in(word, "는데 은데 인데 데요 지만 했고 있고 하고 니까")
}

fn ends_in(word: &str, endings: &str) -> bool {
    endings.split(' ').any(|ending| word.ends_with(ending))
}
