//! The wording of English meetings. Patterns ignore case, and match whole words.

mod commitments;
mod talk;

use regex::Regex;

use super::rules::Cues;
use crate::text::{
    lexicon,
    pattern::{compile, expand},
    split::Word,
};

const PARTS: &[(&str, &str)] = &[
    ("<will>", "(will|shall|(am|is|are)( <also>)? going to)( <also>){0,2}"),
    (
        "<also>",
        "also|just|then|now|all|both|only|still|first|definitely|certainly|actually|finally|already|therefore|unanimously|officially|personally|quickly",
    ),
    ("<must>", "(need|needs|have|has|have got) to|must"),
    ("<owner>", "<name>( and (<name>|i)| from <word>)?|(the|our) (<word> ){0,2}<role>|he|she"),
    (
        "<role>",
        "team|manager|designer|engineer|developer|lead|chair|secretary|treasurer|director|expert|analyst|lawyer|accountant|clerk|department|staff",
    ),
    (
        "<group>",
        "we|they|team|group|board|committee|council|management|everyone|everybody|members|client",
    ),
    // Work that is done after a meeting.
    (
        "<task>",
        "send|e-?mail|forward|circulate|post|write( up)?|type up|draft|prepare|update|review|fix|check|double-check|verify|confirm|test|investigate|research|look into|find out|figure out|follow up|reach out|contact|call|phone|ping|notify|inform|remind|chase|talk (to|with)|speak (to|with)|get back to|get in touch|schedule|book|arrange|organi[sz]e|set up|put together|draw up|come up with|work on|take care of|handle|own|file|submit|upload|publish|order|create|finish|finali[sz]e|document|collect|gather|compile|coordinate|sort out|implement|revise|rewrite|renew|escalate|invite|ask|let <word> know|open a (ticket|pull request)|ring|loop in|apply for|print|interview|inspect|put (it|that) together|deploy|re-?run|brief|proofread|translate|edit|audit|migrate|patch|configure|install|repair|distribute|announce|purchase|communicate|report back|pass (it|that|this) on|tell (the|them|those|him|her|<name>)|sort (it|that) out|do (some|the|more) research|(put|save|add|copy)( <word>){1,10} (in|to|on)( <word>){1,3} (folder|drive|wiki|calendar|tracker)|share (the|it|them|a)|get (<word> ){0,2}(quotes?|estimates?|approval|feedback)|be (working on|doing the|sending|preparing|writing|looking into|researching|investigating|designing|drafting|reviewing|testing|checking|contacting|organi[sz]ing|handling|responsible for|in charge of)",
    ),
    // A plural ("Users will send") is no one in particular.
    (
        "<name>",
        "(?-i:[A-Z][a-z-]*([a-rt-z]|[aiosu]s)|[A-Z]{2,3}|James|Charles|Miles|Jones|Sales)|(?u:[가-힣]+)",
    ),
    // What a group settles on doing.
    (
        "<course>",
        "use|keep|drop|cut|cancel|postpone|delay|defer|push|move|switch|migrate|ship|launch|release|sell|charge|offer|hire|buy|adopt|replace|remove|skip|scrap|stop|freeze|pause|extend|raise|lower|increase|reduce|limit|cap|target|aim|focus on|include|split|merge|renew|sign|price|hold off|stay with|get rid of|leave out|outsource|roll (out|back)|be (using|selling|launching|shipping|moving|keeping|targeting)",
    ),
    ("<earlier>", "(last|previous) (meeting|time)|last (week|month)'s meeting"),
    ("<amount>", "<word> (dollars?|euros?|pounds|won|percent)|[0-9][0-9,.]*k?"),
    ("<day>", "(mon|tues|wednes|thurs|fri|satur|sun)day"),
    (
        "<month>",
        "january|february|march|april|may (the )?([0-9]+|<word>(st|nd|rd|th))|june|july|august|september|october|november|december",
    ),
    ("<word>", "(?u:[^ ]+)"),
];

pub(super) fn cues() -> Cues {
    Cues {
        question: words(&[
            "^(do|does|did|are|is|was|were|have|has|can|could|shall|should|would|will)( not)? (i|we|you|they|anyone|anybody|someone|there)",
            "^(is|was|does|did|will|would|should) (it|he|she|that|this) <word>",
            "^(what|who|when|where|why|how|which) (do|does|did|is|are|will|would|should|can|could|about)",
            "do you think",
        ]),
        procedure: words(&[
            "(next|previous|this|last|first) slide|next (item|topic|point)|(the|our|today's) agenda",
            "(share|sharing|see) (my|the|your) screen|hear (me|you)|on mute|whiteboard|projector",
            "(let us|we will|i will|going to|we can)( just| now)? (get started|start|begin|kick off|move on|go on|continue|go (over|through|round|around|first|next)|wrap|recap|summari[sz]e|hand (it )?over|come back to|get to that|show you|walk you|talk about|present|introduce|finish (up|with|by)|take (notes|a break|a look)|stop (here|there)|keep (it|this) (short|brief)|keep going|call it a day)",
            "move (on )?to the next|moving on|wrap (it )?up|(close|end|finish|open|start)( of)? (the|this) meeting",
            "^(today|first|next) we (will|are going to)|minutes (to|until|till) (the )?end",
            "i will just|in a (second|sec|moment|minute)|(short|quick|minute|coffee|lunch) break|minutes left",
            "^(hi|hello|hey|welcome|good (morning|afternoon|evening)|bye|goodbye|see you)",
            "(next|another) <word>( <word>)? minutes|(meeting|break)( <word>){1,4} minutes|minutes( <word>){0,2} meeting|only have( <word>){1,2} minutes",
            "(take|taking) (the |some )?minutes|write some minutes|(discuss|talk about|do|leave|look into)( <word>){1,3} later|ask <word>( first)? to (start|begin|present|explain|show|draw|introduce)",
            "my role|i am (the|your) (<word> ){0,3}<role>|^i am <name>",
            "(thanks|thank you)( all| everyone| everybody)? for|my name( is|'s)|introduce (my|your|our)sel(f|ves)",
        ]),
        emphasis: words(&[
            "goals?|aims?|purpose|objectives?|priority|problems?|issues?|risks?|reason|caused?|results?",
            "main|most|key|important|biggest|requirements?|found|shows?|showed|means|according to",
            "must|(has|have|needs?|supposed) to be|should( not)? (be|have)|(we|they) (need|want)",
        ]),
        recall: words(&[
            "(last|previous) (meeting|time|week|month)( <word>){0,3} (decided|agreed|chose)",
            "(decided|agreed|chose)( on| upon)?( that| this| it)?( in| at| on)?( the| our)? (last|previous) (meeting|time|week|month)",
            "(from|in|at) (the|our) <earlier>( <word>){0,8} (decided|agreed)|already (decided|agreed)|^as we( have)? (decided|agreed)",
        ]),
        recap: words(&[
            "(recap|recapping|summari[sz]e|summary|go over|remind you|reminder)( <word>){0,4} <earlier>",
            "(what (did )?we (decided?|agreed?)|decisions)( <word>){0,3} <earlier>",
            "^(at |in )?(the |our )?<earlier> we (discussed|talked about|looked at|went over)",
        ]),
        recap_over: words(&[
            "not|never|but|without|since|today|enough|(that|so much) (is|was|for|concludes|ends)|thanks|thank you|skip|approved?",
        ]),
        dates_back: words(&[
            "^(that|this) was( decided| agreed)?( back| already)?( at| in| from)?( the| our)? (<earlier>|last (week|month))$",
        ]),
        report: words(&[
            "(we|they|team|board|committee|was|were)( <also>){0,2} (decided|agreed|chose|settled on|approved)",
        ]),
        past: words(&[
            "(we|they|was|were)( have| had)?( <also>){0,2} (decided|agreed|chosen|settled on|approved)",
        ]),
        past_aside: words(&[
            "(that|the( <word>){1,2}|but|as|like) (we|they)( <also>){0,2} (decided|agreed|settled on)",
        ]),
        earlier: words(&["<earlier>|(the|previous|last) minutes|minutes (of|from)|recap"]),
        present: words(&[
            "today|now|just|since|this (time|morning|afternoon|meeting|week)|instead|after all",
        ]),
        addition: words(&["also"]),
        deadline: words(&[
            "tomorrow|tonight|<day>|(this|next) (week|month|quarter|sprint|afternoon|evening|weekend)",
            "(by|before|until|for|at) (the |our )?(next (meeting|time)|end of|eod|noon)",
            "(by|before) (then|today|lunch|<month>|the <word>(st|nd|rd|th))|(later|out|it|that|them) today|today$",
            "after (this|the) (meeting|call)|as soon as possible|asap|(in|within) <word> (days?|weeks?)",
        ]),
        condition: words(&["if|unless|in case|assuming|suppose|supposing|provided that|depending"]),
        no_condition: words(&[
            "(see|check|ask|know|out|confirm|verify)( <word>){0,3} if|even if",
            "if (that is|it is) (okay|ok|fine|alright)",
        ]),
        hedge: words(&[
            "if|unless|suppose|supposing|assuming|imagine|let us say|for (example|instance)|whether",
            "maybe|perhaps|probably|possibly|hopefully|might|i (guess|wonder|wish|hope|doubt|thought|think we)",
            "(once|when|until|before|after|as soon as)( <word>){1,4} (is|are|been) (decided|agreed|approved|settled)$",
            "not (sure|think|know|certain|saying|say|mean|true)|dunno",
        ]),
        cancels_before: words(&[
            "(not|never|nobody|no one|nothing|neither|none of|before|until|once|when|after|what|how|which|why|have|has|had)( the| of us)? $",
            "^(nothing|nobody|no one|no <word>)( <word>){0,3} $",
            // "The tools we are going to use".
            "(to|about|of|discuss|show|see|is|are|present) the <word> $",
            "<word> (for|with) the <word> $|(since|because|cause|(which|what) <word>) $",
            "(usually|normally|typically|sometimes|always|every time|last year|years ago)",
        ]),
        cancels_from: words(&[
            "^(<word> ){1,4}(decided|agreed|agree|settled|chose|approved)( on)? (nothing|whether|yet|to disagree)",
            "^(<word> ){1,5}(ask (you|a question)|call (it|them|this|that) (a|the)|be (in (a|the|<name>)|at|a|an|available|free|busy|honest|brief|quick|late|away|out|off|on|back|here|there)|(will|going to) be able|write (it |that )?down|(sell|use|raise|move|keep) (more|what)|(see|talk to|speak to) you|take (that|it) (back|as|off|out)|have to see|take care of (yourself|(it|that) in))",
            "^(can|could|would|will) you( please| <also>)? (come|join|attend|be|make it|meet|hear|see|believe|imagine|like)",
            "^i <will>( <word>){1,4} for today$",
            "^(and |so |then )?(nobody|it|this|that|there|who|which|what) (will|is)( going to)? <task>",
            "^i (will|can|am going to)( <also>){0,2} (not|never|join|come|arrive|see|miss|need|know|leave|want|love|fly|travel|stay|forget|likely|no longer|work from)",
            "^we (will|are going to)( <also>){0,2} (keep( <word>){0,6} (going|posted|in mind|in touch|an eye)|keep <word>ing|(move|push) (on|into|along|forward with the agenda))",
        ]),
        softener: words(&["i (guess|suppose|hope)$"]),
        refers_back: words(&[
            "(do|take|handle|own|on|with|for|into|of|check|fix|send|update|review|write|book|schedule) (that|it|this|them|those)( one| up| out| over)?( then| too| now| myself| today| tomorrow| (by|on|before|this|next|after) <word>( <word>)?)?$",
            "^i (will|can) (do|take) (it|that)|^leave (it|that) (with|to) me",
            "^(that|it|this) is (decided|agreed|settled|approved|final)( then)?$|^(the )?motion <word>( unanimously)?$",
        ]),
        second_clause: words(&["(i|you|<owner>) <will> <task>"]),
        talk: talk::talk(),
        rules: commitments::rules(),
    }
}

/// The words without punctuation or contractions. Only what may be a name keeps its capital.
pub fn plain(words: &[Word]) -> String {
    let spell_out = |(position, word): (usize, &Word)| {
        let is_going =
            words.get(position + 1).is_some_and(|next| matches!(&*next.bare, "going" | "gonna"));
        let is_name = word.is_capitalised() && !lexicon::is_common(&word.bare);
        let written = word.text.trim_matches(|c: char| !c.is_alphanumeric());
        let word = if is_name { written } else { &word.bare };
        match (word, word.split_once('\'')) {
            ("gonna", _) => "going to".to_owned(),
            ("won't", _) => "will not".to_owned(),
            ("can't" | "cannot", _) => "can not".to_owned(),
            ("let's", _) => "let us".to_owned(),
            (_, Some((verb, "t"))) => format!("{} not", verb.trim_end_matches('n')),
            (_, Some((subject, "ll"))) => format!("{subject} will"),
            (_, Some((subject, "re"))) => format!("{subject} are"),
            (_, Some((subject, "ve"))) => format!("{subject} have"),
            (_, Some((subject, "m"))) => format!("{subject} am"),
            (_, Some((subject, "d"))) => format!("{subject} would"),
            (_, Some((subject, "s"))) if is_going || lexicon::is_common(subject) => {
                format!("{subject} is")
            }
            _ => word.to_owned(),
        }
    };
    let spoken = words.iter().enumerate().filter(|(_, word)| !word.bare.is_empty());
    spoken.map(spell_out).collect::<Vec<_>>().join(" ")
}

pub fn words(alternatives: &[&str]) -> Regex {
    compile(&format!(r"(?i-u)(?:^|\b)(?:{})(?:\b|$)", expand(alternatives, PARTS)))
}
