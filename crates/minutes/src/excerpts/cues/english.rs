//! The wording of English meetings. Patterns ignore case, and match whole words.

use regex::Regex;

use super::rules::{Cues, Firmness::*, Kind::*, Rule};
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
    ("<owner>", "<name>( and (<name>|i))?|(the|our) (<word> ){0,2}<role>|he|she"),
    // A plural ("Users will send") is no one in particular.
    (
        "<name>",
        "(?-i:[A-Z][a-z-]*[a-rt-z]|[A-Z]{2,3}|James|Chris|Thomas|Charles|Lucas|Carlos|Marcus|Nicholas|Sales)|(?u:[가-힣]+)",
    ),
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
        "send|e-?mail|forward|circulate|post|write( up)?|type up|draft|prepare|update|review|fix|check|double-check|verify|confirm|test|investigate|research|look into|find out|figure out|follow up|reach out|contact|call|phone|ping|notify|inform|remind|chase|talk (to|with)|speak (to|with)|get back to|get in touch|schedule|book|arrange|organi[sz]e|set up|put together|draw up|come up with|work on|take care of|handle|own|file|submit|upload|publish|order|create|finish|finali[sz]e|document|collect|gather|compile|coordinate|sort out|implement|revise|rewrite|renew|escalate|invite|ask|let <word> know|open a (ticket|pull request)|ring|loop in|apply for|print|interview|inspect|put (it|that) together|deploy|share (the|it|them|a)|get (<word> ){0,2}(quotes?|estimates?|approval|feedback)|be (working on|doing the|sending|preparing|writing|looking into|researching|investigating|designing|drafting|reviewing|testing|checking|contacting|organi[sz]ing|handling|responsible for|in charge of)",
    ),
    // What a group settles on doing.
    (
        "<course>",
        "use|keep|drop|cut|cancel|postpone|delay|defer|push|move|switch|migrate|ship|launch|release|sell|charge|offer|hire|buy|adopt|replace|remove|skip|scrap|stop|freeze|pause|extend|raise|lower|increase|reduce|limit|cap|target|aim|focus on|include|split|merge|renew|sign|hold off|roll (out|back)|be (using|selling|launching|shipping|moving|keeping|targeting)",
    ),
    ("<earlier>", "(last|previous) (meeting|time)|last (week|month)'s meeting"),
    ("<amount>", "<word> (dollars?|euros?|pounds|won|percent)|[0-9][0-9,.]*k?"),
    ("<day>", "(mon|tues|wednes|thurs|fri|satur|sun)day"),
    (
        "<month>",
        "january|february|march|april|june|july|august|september|october|november|december",
    ),
    ("<word>", "(?u:[^ ]+)"),
];

pub fn cues() -> Cues {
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
            "(let us|we will|i will|going to|we can)( just| now)? (get started|start|begin|kick off|move on|go on|continue|go (over|through|round|around|first|next)|wrap|recap|summari[sz]e|hand (it )?over|come back to|get to that|show you|walk you|talk about|present|introduce|take (notes|a break|a look)|stop (here|there)|keep (it|this) (short|brief)|keep going|call it a day)",
            "move (on )?to the next|moving on|wrap (it )?up|(close|end|finish|open|start)( of)? (the|this) meeting",
            "^(today|first|next) we (will|are going to)|minutes (to|until|till) (the )?end",
            "i will just|in a (second|sec|moment|minute)|(short|quick|minute|coffee|lunch) break|minutes left",
            "^(hi|hello|hey|welcome|good (morning|afternoon|evening)|bye|goodbye|see you)",
            "(next|another) <word>( <word>)? minutes|(meeting|break)( <word>){1,4} minutes|minutes( <word>){0,2} meeting|only have( <word>){1,2} minutes",
            "my role|i am (the|your) (<word> ){0,2}<role>",
            "(thanks|thank you)( all| everyone| everybody)? for|my name is|introduce (my|your|our)sel(f|ves)",
        ]),
        emphasis: words(&[
            "goals?|aims?|purpose|objectives?|priority|problems?|issues?|risks?|reason|caused?|results?",
            "main|most|key|important|biggest|requirements?|found|shows?|showed|means|according to",
            "must|(has|have|needs?|supposed) to be|should( not)? (be|have)|(we|they) (need|want)",
        ]),
        recall: words(&[
            "(last|previous) (meeting|time|week|month)( <word>){0,3} (decided|agreed|chose)",
            "(decided|agreed|chose)( on| upon)?( in| at)?( the| our)? (last|previous) (meeting|time|week|month)",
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
            "maybe|perhaps|probably|possibly|hopefully|might|i (guess|wonder|wish|hope|doubt|thought)",
            "(once|when|until|before|after|as soon as)( <word>){1,4} (is|are|been) (decided|agreed|approved|settled)$",
            "not (sure|think|know|certain|saying|say|mean|true)|dunno",
        ]),
        cancels_before: words(&[
            "(not|never|nobody|no one|nothing|neither|none of|before|until|once|when|after|what|how|which|why|have|has|had)( the| of us)? $",
            "^(nothing|nobody|no one|no <word>)( <word>){0,3} $",
            "(usually|normally|typically|sometimes|always|every time|last year|years ago)",
        ]),
        cancels_from: words(&[
            "^(<word> ){1,4}(decided|agreed|agree|settled|chose|approved)( on)? (nothing|whether|yet|to disagree)",
            "^(<word> ){1,5}(ask (you|a question)|call (it|them|this|that) (a|the)|be (in (a|the|<name>)|at|a|an|available|free|busy|honest|brief|quick|late|away|out|off|on|back|here|there)|(will|going to) be able|see you|have to see|take care of (yourself|(it|that) in))",
            "^(and |so |then )?(nobody|it|this|that|there|who|which|what) (will|is)( going to)? <task>",
            "^i (will|am going to)( <also>){0,2} (not|never|see|miss|need|know|leave|want|love|fly|travel|stay|forget|likely|no longer|work from)",
            "^we (will|are going to)( <also>){0,2} (keep( <word>){0,6} (going|posted|in mind|in touch|an eye)|keep <word>ing|(move|push) (on|into|along|forward with the agenda))",
        ]),
        acceptance: words(&[
            "^(sure|agreed|absolutely|of course|deal|done|will do|can do|no problem|on it|perfect|certainly)( thing| will do| i will| i can)?$",
            "^(sure |agreed )?(i agree|i will|i can|i will do (that|it|so)|i can do that|let us do (that|it)|(that )?(sounds|is) (good|great|fine)|(that )?works for me|that works|fine (by|with) me|good idea)( to me| then)?$",
        ]),
        refers_back: words(&[
            "(do|take|handle|own|on|with|for|into|of|check|fix|send|update|review|write|book|schedule) (that|it|this|them|those)( one| up| out| over)?( then| too| now| myself| today| tomorrow| (by|on|before|this|next|after) <word>( <word>)?)?$",
            "^(that|it|this) is (decided|agreed|settled|approved|final)( then)?$|^(the )?motion <word>( unanimously)?$",
        ]),
        second_clause: words(&["(i|you|<owner>) <will> <task>"]),
        rules: rules(),
    }
}

fn rules() -> Vec<Rule> {
    let decided = words(&[
        "<group>( have| has| are)?( <also>){0,2} (decided|agreed|resolved|settled on|chose|chosen|opted|approved|rejected|voted (to|for|against)|made (the|a) (decision|call) to)",
        "i have( <also>)? decided|^(decided|agreed) (to|that|we|on)|we( all)? agree (to|that|on)",
        "(the|our|final) (decision|verdict|consensus) (is|was) (to|that|not to|we|final)|^decision <word>",
        "(is|are|was|were|has been|have been)( <also>)? (decided|agreed|approved|settled)",
        "motion (carries|carried|passes|passed|is carried)",
        "(let us( <also>)?|we <will>) (go with|stick (with|to)|settle on|go ahead with)",
        "we are( <also>)? (going with|sticking with|going ahead with)",
    ]);
    let planned = words(&[
        "we <will> (<course>|go for)",
        "we (will not|are( <also>)? not going to) (use|include|offer|sell|support|renew|hire|buy|ship|launch|charge|bother with|be (using|including|offering|selling|supporting))",
        "we are( <also>)? (dropping|cancell?ing|postponing|switching to|aiming (to|for|at)|scrapping)",
        "(from now on|going forward) (we|all|every|everyone)",
        "(price|budget|deadline|launch|release|date|venue) (<will> be|is (set|fixed)|stays|moves to|is moved to)",
        "we <must> (be able to )?(sell|price|charge|cap|keep|produce|spend)( <word>){0,6} (for|at|under|below)( <word>){0,4} <amount>",
        "we do not want( <word>){1,5} more than( <word>){0,2} <amount>",
        "(will|is going to) only be (used|sold|offered|available|open|for)|is only going to be for",
        "(let us|we <will>|we are)( <also>)? (mov|push|chang|mak|do|us|hold|switch)(e|ing)?( <word>){1,8} instead",
        "we are( <also>)? (moving|pushing|changing)( <word>){1,6} to (the )?(<day>|<month>)",
        "we (will not|are( <also>)? not going to)( <word>){1,8} after all|we <will>( <word>){1,8} after all$",
        "let us( <also>)? (drop|cancel|postpone|scrap|go for|ship|launch|switch to)",
    ]);
    let proposed = words(&[
        "^(<word> ){0,3}(let us( <also>)?|we should|i (propose|suggest|say)( that)? we|(how about|why do not) we) (<course>|go with|go for|make|do)",
    ]);
    let assigned = words(&[
        "action (item|point)s? (is|for|on|here)|^action (item|point) <word>|(take|have) (an|the|that) action",
    ]);
    let promised = words(&[
        "(i|you|<owner>) <will> (have to |need to |try (to|and) |go ahead and |make sure to )?<task>",
        "(i|<owner>) <will> (take|do) (that|it|this one)",
        "<name> <will> (run|lead|bring|present|build|do the|look at|be the owner)",
        "we <will> (follow up|get back to|look into|reach out|investigate|circulate|draft|contact)",
        "(i|we) (want|need|would like) (you|<name>) to <task>|please <task>",
        "<owner> (agreed|volunteered|offered|promised) to|your (job|task) (is|will be) to",
    ]);
    let due = words(&[
        "i can (have|get)( <word>){1,3} (ready|done)",
        "i <will> [a-z]{3,}",
        "(i|<owner>) <will> (do|have|get|take|make|share|run|bring|add|put|look|pull|give|tell|meet|try|start|deliver|present|pick|build|deploy|merge|pay|print|sign|visit|complete|<course>)",
        "((^<word>|(and|so|then) <word>|we|you) <will>|(i|we|you|<owner>)( <also>)? <must>|i can|let me|<owner> (to|should)|you should) (<task>|share|deliver|complete)",
        "^(<name> )?(please |make sure (you|to) |remember to |do not forget to )?(<task>|share) (me|us|the|a|an|your|it|them)",
    ]);
    let requested = words(&["(can|could|would|will) you( please| <also>)? <task>"]);
    let required = words(&[
        "^(<word> ){0,8}(the|our|all|every) (<word> ){1,4}(<must>|(is|are) going to|will) (not )?(be <word>ed|be made|have|include|come with|support|run on|stay)",
        "our (<word> ){1,3}should (not )?(be <word>ed|have|include)",
        "we (<will>|want to) (not )?(make|build|have|put|add|stay with|leave out) (a|an|the|no|one|two|only|it)",
    ]);
    let expected = words(&[
        "(you|<owner>)( <also>)? (<must>|should|<will> <must>) (<task>|think about|look at|work with|discuss)",
        "(you|<owner>) <will> (be( <also>)? (thinking about|looking at|doing|focusing on|dealing with)|look at|think about|focus on|deal with|work (with|together))",
        "<role> to <task>|i (<must>|can) (send|e-?mail|write up|draft|prepare|look into|find out|follow up)",
        "i <will> (put|attach|save|add|copy)( <word>){1,4} (in|to|on)( <word>){1,3} (folder|drive|wiki|e-?mail|calendar|tracker)",
        "next steps? (is|are|will be) to",
    ]);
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

fn words(alternatives: &[&str]) -> Regex {
    compile(&format!(r"(?i-u)(?:^|\b)(?:{})(?:\b|$)", expand(alternatives, PARTS)))
}
