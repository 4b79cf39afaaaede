//! The wording of decisions and actions in Korean.

use super::{any, talk::OPEN_REQUESTS};
use crate::excerpts::cues::rules::{Commitments, Rule};

pub fn rules() -> Vec<Rule> {
    let decided = any(&[
        "기로 (<settles>|<became>)",
        "(걸로|것으로|거로|쪽으로|방향으로) (진행 |정리 |정)?(<settles>|하고_)",
        "(결정|확정|합의|승인|의결|채택|가결|부결|결론)[을이]? (<did>|<became>|합니다_|입니다_|이에요_|이야_|내렸|지었)",
        "(로|대로) (최종 )?(결정|확정|결론)[을]? (<resolves>|짓겠)|(확정|승인|채택|픽스) <resolves>",
        "로 (최종 )?(정<settles>|정해졌|확정_$|결정_$)|결론은 .*(겁니다|거예요|거야|것입니다)_",
    ]);
    let planned = any(&[
        "로 (가겠습니다|갈게요?|갑시다|가죠|가시죠|가자|갑니다)_|로 (진행 )?<resolves>|그렇게 (합시다|하죠|하시죠|하자)_",
        "도록 (합시다|하죠|하시죠|하자)_|로 (잡을게요?|잡겠습니다|잡죠|잡자|잡읍시다)_",
        "(취소|철회|번복|백지화|보류|연기|중단|폐지|도입|유지|동결|제외|통일|인상|인하) <resolves>",
        "로 (변경 <resolves>|(바꾸겠습니다|바꿀게요|미룰게요|옮깁시다|옮기죠|옮기겠습니다|당깁시다|당기죠)_)",
        "(걸로|것으로)(요|_하고요?)?_$|로 (올립시다|올리죠|내립시다|내리죠|늘립시다|늘리죠|줄입시다|줄이죠|낮춥시다|낮추죠)_",
        "(미룹시다|미루죠|미루자|미루겠습니다|뺍시다|빼죠|빼자|빼겠습니다|바꿉시다|바꾸죠|바꾸자)_",
    ]);
    let proposed = any(&[
        "(ㅂ시다|[하가쓰두넣]죠|[하가쓰두넣이리추]자)_$|는 (게|건) (어때요?|어떨까요?|어떠세요|좋겠[^_]*|낫겠[^_]*|(좋을|나을|맞는) 것 같[^_]*|[좋낫]지 않[^_]*)_$|면 (어때요?|어떨까요?|어떠세요)_$",
    ]);
    let assigned = any(&[
        "(<person>|<speaker>).*(<task>|정리|공유|진행|발표)[^_]*( 주시| 주| 하| 오| 보)?기로 <settles>",
        "(님|씨|대리|과장|차장|부장|팀장)(이|가|께서)(_.*(<task>|진행|정리)|_(.*_)?[하보])[^_]*( 주시| 주| 하| 보)?는 (걸로|것으로)(요_|_$| <settles>)",
        "_[^_]{2,3}가_.*까지_.*(<task>)[^_]*기로 <settles>",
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
        "(<speaker>|<person>).*(<task>|진행)<then>(예정|계획|겁니다|거예요|거야)",
    ]);
    let requested = any(&["<task>.*(<asks>|<requests>)$|(님|씨).*부탁(해도|드려도) 될까요_$"]);
    let required = any(&["(반드시|무조건|꼭)_.*야 (합니다|됩니다|해요|돼요|한다)_$"]);
    let expected =
        any(&["(<speaker>|<person>).*(<task>)<then>(셔야|야) (합니다|됩니다|해요|돼요|겠[^_]*)_$"]);
    Commitments {
        required,
        decided,
        planned,
        proposed,
        expected,
        assigned,
        promised,
        due,
        requested,
        requested_by: any(&["<asks>"]),
        open_request: any(OPEN_REQUESTS),
    }
    .into_rules()
}
