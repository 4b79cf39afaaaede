//! How people ask, answer and chat in English.

use super::words;
use crate::excerpts::cues::rules::Talk;

pub const OPEN_REQUESTS: &[&str] = &[
    "(someone|somebody)( <also>)? (<must>|should) <task>|(can|could|would) (someone|somebody|anyone) <task>",
    "who (<will>|can|could|wants to) (<task>|(do|take) the)|who is (doing|taking|handling|writing) the",
];

pub fn talk() -> Talk {
    Talk {
        opening: words(&[
            "(let us|shall we|we can|we should)( <also>)? (get started|get going|start|begin|kick off|make a start)( then| now)?$",
            "welcome to (the|our|today's)|(today's|this) meeting is about|we are here to",
        ]),
        closing: words(&[
            "^(thanks|thank you)( very much)? (all|everyone|everybody)$|meeting (is )?(closed|adjourned|over)",
            "that is (all|it) for today|call it a day",
        ]),
        of_meeting: words(&[
            "(i|we) (<will>|can|am|are)( <word>){0,4} (talk|talking|discuss|discussing|present|presenting|turn over|wait for)",
            "we (have|have got)( <word>){1,3} minutes|minutes? warning|(next|last|previous) meeting|(this|today's) meeting|we are here|agenda|presentations?|^welcome|slides?",
        ]),
        small_talk: words(&[
            "ha( ha)+|(ha){2,}|lol|kidding|joking|(just|only) a joke|starving|hungover",
            "the weather (is|was|has been)|(how was|have a (good|nice|great)) (your |the )?(weekend|holiday|vacation|trip)",
            "my (dog|cat|kids?|wife|husband|partner|son|daughter|sister|brother|mum|mom|dad|holiday|vacation)",
            "i (ate|slept)|(grab|get|have|go for|need|order)( a| some)? (coffee|lunch|beer|drink|pizza)( <word>)?$",
            "(favourite|favorite) (animal|food|film|movie)|happy (birthday|new year)|(game|match) last night",
        ]),
        after_joke: words(&[
            "^(ha|(ha){2,}|lol|laughs|laughter)|^(i am )?(just |only )?(kidding|joking)",
        ]),
        request: words(&[
            "(can|could|would|will|do|are) you|you (can|could)|please|you( <also>)? (<will>|<must>|should)|your (job|task)",
            "(want|need|would like) (you|<name>) to|^(<name> )?(make sure|remember|do not forget|share|<task>)",
        ]),
        open_request: words(OPEN_REQUESTS),
        promise: words(&["i (<will>|can( <also>)?) [a-z]{2,}|leave (it|that) (with|to) me"]),
        asks_when: words(&[
            "by when|when (do you (need|want)|is (it|that) due)|what is the deadline",
        ]),
        acceptance: words(&[
            "^(yes |yep )?(sure|agreed|absolutely|of course|deal|done|will do|can do|no problem|no worries|on it|got it|perfect|certainly|happy to)( thing| will do| i will| i can| no problem)?$",
            "^(sure |agreed |yes |yep )?(i agree( with (that|you))?|i will|i can|i will do (that|it|so)|i can do that|let us do (that|it)|(that )?(sounds|is) (good|great|fine|like a plan)|(that )?works for me|that works|fine (by|with) me|(that is a )?(good|great) idea|(that )?makes sense)( to me| then| let us do (that|it))?$",
        ]),
        assent: words(&["^(yes|yeah|yep|okay|ok|alright)"]),
        objection: words(&[
            "^(no|nope|not really)|i (disagree|do not agree|do not think so)|(would )?rather not|bad idea",
            "(that|it) (will not|does not|is not going to) work|(can not|could not) afford",
        ]),
        excuse: words(&[
            "i (can not|could not|will not|do not have( the)? time|do not think i can)|not( be)? able to",
            "afraid not|i am (away|off|swamped|too busy|on (holiday|leave|vacation))",
        ]),
        no_refusal: words(&["no (problem|worries|objections?)"]),
    }
}
