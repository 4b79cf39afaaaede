//! The wording of Korean meetings, in formal, polite and plain speech.
//!
//! Spacing is unreliable in a transcript, so a space in a pattern is optional, and `_` stands for
//! one that must be there. A lone consonant stands for any syllable that closes with it.

use regex::Regex;

use super::rules::{Cues, Firmness::*, Kind::*, Rule};
use crate::text::{
    lexicon::korean,
    pattern::{compile, expand},
    split::Word,
};

const PARTS: &[(&str, &str)] = &[
    // The endings of 하다 that settle something, unlike 했는데, 하면 or 할까.
    ("<settles>", "<did>|<resolves>|합니다_|해요_|한다_|함_"),
    (
        "<resolves>",
        "(하겠습니다|할 게요|할 게|합시다|하죠|하시죠|하자|하고요|하도록 (하겠습니다|할게요|하죠|합시다))_",
    ),
    ("<did>", "(했|하였)(습니다|어요|어|다|고|고요|으니|으니까|으며|음)_"),
    ("<became>", "(됐|되었|났)(습니다|어요|어|다|고|고요|으니)_"),
    ("<promises>", "(겠습니다|겠고|ㄹ 게요|ㄹ 게|ㄹ께요|ㄹ 테니까?)_"),
    (
        "<requests>",
        "(주세요|주십시오|주시고요?|줘요?|줘라|주시기 바랍니다|주시죠|주시면 (됩니다|돼요|감사하겠습니다)|부탁 (드립니다|드려요|드릴게요|드리겠습니다|합니다|해요|해|할게요?))_",
    ),
    // Particles and auxiliary verbs between a task and its ending.
    (
        "<then>",
        "(_?(을|를|도|은|는|좀|한번|다시|해|하|할|해서|도록|어|아|보|볼|봐|두|둘|놓|드리|드릴|공유))*_?",
    ),
    ("<speaker>", "_(제가|내가|저희가|저는|나는|난|저희 ?[^_]*(에서|팀이))_"),
    (
        "<person>",
        "(님|씨|[^_]*팀|대리|과장|차장|부장|팀장|매니저)(이|가|은|는|께서|께서는|에서|에서는)_|_(네가|니가|너가|너는|넌)_",
    ),
    // Work that is done after a meeting.
    (
        "<task>",
        "_써|그려|보내|보낼|올려|올리|올릴|만들|맡|고치|고쳐|고칠|챙기|챙겨|챙길|알아 ?[보봐볼]|물어 ?[보봐볼]|찾아 ?[보봐볼]|잡아|잡을|잡겠|받아|뽑아|돌려|돌릴|작성|전달|수정|확인|검토|준비|조사|연락|전화|문의|요청|예약|제출|발송|반영|처리|담당|공지|점검|테스트|업데이트|체크|분석|취합|조율|협의|섭외|주문|발주|신청|등록|회신|보완|정리 ?해서|정리 ?해 [두둘놓]",
    ),
];

pub fn cues() -> Cues {
    Cues {
        question: any(&[
            "(ㅂ니까|ㄹ까요?|나요|[인은는건한던]가요?|ㄹ래요?|어때요?|어떠세요|[했됐있없하되]니|[했됐있없되]나|냐|거죠|맞죠|맞지)_$",
            "_(언제|누가|어디|왜|어떻게|뭘|뭐로)_.*(했어요?|하죠|해요|돼요|하지)_$",
        ]),
        procedure: any(&[
            "(다음|이|앞|이전) (슬라이드|장표|페이지|안건|주제|순서)|화면.{0,6}(공유|보이|띄우|띄울)|(잘|소리|목소리) 들리",
            "(회의|미팅|발표|스탠드업|보고|회고)[를을은는]? (바로 |이제 )?(시작|마치|마칠|마무리|끝내|끝낼)",
            "^_(그럼 |이제 |바로 |슬슬 )*시작(하|할|합)|넘어(가|갈|갑)|여기까지|이상입니다|이상으로|마치겠|마칠게",
            "(말씀|설명|소개|보여) (을 )?(드리|드릴|해 주|해 줘|부탁|하겠|할게)|(발표|경과를? 보고) (부탁|해 주)|개회|폐회|손을? 들어|(갔다|고) (올게|오겠)|러 (가자|가죠|갑시다|갈게)|들어가세요|보시겠습니다|녹음 (켤게|시작)|살펴 (보겠|볼게)",
            "_(잠깐|잠시)만?요?_.*<promises>|_지금_.*<promises>|(잠깐|잠시|분만?|분간) (쉬|휴식)|쉬었다|안녕하|반갑습|수고 (하셨|많|했)|고생 (하셨|많|했)|주셔서 감사|다들 (오셨|왔|모이)|뵙겠",
        ]),
        emphasis: any(&[
            "목표|목적|문제|이슈|원인|이유|때문|결과|핵심|중요|가장|제일|필요|위험|리스크|야 (합니다|해요|돼|됩니다)",
        ]),
        recall: any(&[
            "(지난|저번) (번|회의|미팅|주|달)(에|에서|_때)[^_]*_(.*_)?[^_]*(했|됐|났)(습니다|어요|어|다)_$",
        ]),
        recap: any(&[
            "(지난|저번) (번 )?(주 )?(회의|미팅).*(정리|요약|복기|리뷰|짚|돌아보|말씀 드리)[^_]*_?[^_]*(겠습니다|게요|면|죠)_$",
            "(지난|저번) (번 )?(주 )?(회의|미팅).*(결정 사항|내용|결과)(입니다|이에요|인데요|부터요)_$",
            "(지난|저번) (번|회의|미팅)(에|에서|_때).*(논의|얘기|이야기)[를]? 했(습니다|어요|었죠|죠)_$",
        ]),
        recap_over: any(&["_(안|못)_|않|지만|여기까지|이상|오늘|이후|마치|넘어"]),
        dates_back: any(&[
            "^_(그게|그건|이건|이게|여기까지가?)_(지난|저번) (번|주|회의|미팅)[^_]*_?(때|회의)?[^_]*_?(정한|결정한|결정된|결정)? (내용|사항|거|것)?(입니다|이에요|예요|였습니다|이었습니다|였어요|이었어요|겁니다)_$",
        ]),
        report: any(&["(했|됐|났|었)(습니다|어요|어|다|고요?)_$"]),
        present: any(&["_(오늘|이번|방금|지금|이제|아까)|대신"]),
        addition: any(&["^_(또|또한|아울러)_"]),
        deadline: any(&[
            "내일|모레|[월화수목금토일]요일|(이번|다음|담) (주|달|분기|스프린트)|차주|금주|월말|주말",
            "오늘 (중|안|내|까지|오후|저녁|밤|바로)|오후에|([0-9]|[일시주말전후때]|회의|미팅|점심|저녁)까지|(회의|미팅) (끝나고|끝나면|후)|끝나고|퇴근 전",
        ]),
        condition: any(&["_(만약|만일|혹시)|[^_]면_|경우에"]),
        no_condition: any(&[
            // "When", and nouns.
            "(끝나|나오|받으|(완료|확정|정리|준비)되|주시|하자|그러|그렇다|왜냐하|[화측반지대서전표도])면_",
        ]),
        hedge: any(&["_(만약|만일|아마|어쩌면|예를 들|가령|글쎄)|[다라]면_"]),
        cancels_before: any(&[
            "_(안|못|아직)_?$",
            "_(원래|작년에)_",
            // Words whose 로 marks no choice.
            "_(바|따|새|서|추가|별도|스스|앞으|실제|다음으|마지막으|[^_]*실|자리|집으)$",
        ]),
        cancels_from: any(&[
            "(알|모르|좋|있|없|되|같|늦|뵙|바쁘|필요하|어렵|힘들|않|않으|못 하|_안 [^_]+|_못 [^_]+)겠(습니다|고)_$",
            "(않을|뵐|_안 [^_]*ㄹ|_못 [^_]*ㄹ) 게요?_$|지 (말아|마)|(참고|양해|이해|기다려|집중|주목|잘) (해 )?(주세요|부탁)",
            "(아닙니다|아니에요|아니야|것 같[^_]*|수도 있[^_]*|[다라자]고 (하던데요?|치[^_]*|가정[^_]*))_$",
        ]),
        acceptance: any(&[
            "^_((알겠습니다|알겠어요?|알았어요?|좋습니다|좋아요?|좋네요|동의합니다|찬성입니다|찬성|그러죠|그래요?|그러자|그럴게요?|오케이|콜|물론이죠|그렇게 (하죠|해요|하자|할게요?|하겠습니다|합시다))_)+$",
        ]),
        refers_back: any(&[
            "^_([^_]+_)?(그렇게|그걸로|그대로|이대로|이걸로|그 (방향|안)으로|그건|그거는?|그 부분은)_",
            "^_(제가|내가) (하겠습니다|할게요?|맡겠습니다|맡을게요?|해 볼게요?)_$",
        ]),
        second_clause: any(&["(하고|했고|가고)_.*(<speaker>|<person>)"]),
        rules: rules(),
    }
}

fn rules() -> Vec<Rule> {
    let decided = any(&[
        "기로 (<settles>|<became>)",
        "(걸로|것으로|거로|쪽으로|방향으로) (진행 |정리 |정)?(<settles>|하고_)",
        "(결정|확정|합의|승인|의결|채택|가결|부결|결론)[을이]? (<did>|<became>|합니다_|입니다_|이에요_|이야_|내렸|지었)",
        "(로|대로) (최종 )?(결정|확정|결론)[을]? (<resolves>|짓겠)|(확정|승인|채택) <resolves>",
        "로 (최종 )?(정<settles>|정해졌|확정_$|결정_$)|결론은 .*(겁니다|거예요|거야|것입니다)_",
    ]);
    let planned = any(&[
        "로 (가겠습니다|갈게요?|갑시다|가죠|가시죠|가자|갑니다)_|로 (진행 )?<resolves>|그렇게 (합시다|하죠|하시죠|하자)_",
        "도록 (합시다|하죠|하시죠|하자)_|로 (잡을게요?|잡겠습니다|잡죠|잡자|잡읍시다)_",
        "(취소|철회|번복|백지화|보류|연기|중단|폐지|도입|유지|동결|제외|통일|인상|인하) <resolves>",
        "로 (변경 <resolves>|(바꾸겠습니다|바꿀게요|미룰게요|옮깁시다|옮기죠|옮기겠습니다|당깁시다|당기죠)_)",
        "(미룹시다|미루죠|미루자|미루겠습니다|뺍시다|빼죠|빼자|빼겠습니다|바꿉시다|바꾸죠|바꾸자)_",
    ]);
    let proposed = any(&[
        "(ㅂ시다|[하가쓰두넣]죠|[하가쓰두넣이리추]자)_$|는 (게|건) (어때요?|어떨까요?|어떠세요|좋겠[^_]*|낫겠[^_]*)_$",
    ]);
    let assigned = any(&[
        "(<person>|<speaker>).*(<task>)[^_]*( 주시| 주| 하)?기로 <settles>",
        "액션 아이템[은으]",
    ]);
    let promised = any(&[
        "<task><then>(겠습니다|겠고|게요?|께요|테니까?)_",
        "<speaker>(.*_)?(하|해 [보두놓]|쓰|써 [보두]|정리 ?하)?(겠습니다|할게요?|해 [볼둘]게요?|쓸게요?)_",
        "<person>.*(<task>|정리|공유)[^_]*_?<requests>",
        "([이가]_(다시_|좀_)?<task>|보내|전달|작성|제출|예약|연락|받아)<then><requests>",
        "<person>.*<task>(하실|할) 예정",
        "<person>.*(맡|담당)[^_]*(습니다|니다|어요|아요|해요|아)_",
    ]);
    let due = any(&[
        "[^_]*(<promises>|<requests>)",
        "(<speaker>|<person>).*<task><then>(예정|계획|겁니다|거예요|거야)",
    ]);
    let requested = any(&[
        "<task>.*(주시겠어요|주시겠습니까|주실래요|줄래|[주줄]실? 수 있[^_]*|주실까요|<requests>)_?$",
    ]);
    let required = any(&["(반드시|무조건|꼭)_.*야 (합니다|됩니다|해요|돼요|한다)_$"]);
    let expected =
        any(&["(<speaker>|<person>).*(<task>)<then>(셔야|야) (합니다|됩니다|해요|돼요|겠[^_]*)_$"]);
    vec![
        Rule::new(Decision, Hinted, required),
        Rule::new(Action, Hinted, expected),
        Rule::new(Decision, Explicit, decided),
        Rule::new(Decision, Implied, planned),
        Rule::new(Decision, Proposed, proposed),
        Rule::new(Action, Explicit, assigned),
        Rule::new(Action, Implied, promised),
        Rule::new(Action, Implied, due).with_deadline(),
        Rule::new(Action, Proposed, requested),
    ]
}

/// The words without punctuation, each with a space on either side.
pub fn plain(words: &[Word]) -> String {
    let spoken = words.iter().filter(|word| !word.bare.is_empty());
    spoken.fold(" ".to_owned(), |plain, word| plain + &word.bare + " ")
}

fn any(alternatives: &[&str]) -> Regex {
    let mut pattern =
        expand(alternatives, PARTS).replace(" ?", " ").replace(' ', " ?").replace('_', " ");
    for consonant in ['ㄹ', 'ㅂ'] {
        if pattern.contains(consonant) {
            let closed: String =
                ('가'..='힣').filter(|&c| korean::closes_with(c, consonant)).collect();
            pattern = pattern.replace(consonant, &format!("[{closed}]"));
        }
    }
    compile(&pattern)
}
