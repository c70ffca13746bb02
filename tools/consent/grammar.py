"""How people agree, refuse, correct and ask in English. Patterns match normalised text."""

from onevoice.tools.consent.wording import phrases

_VERY = (
    r"(?:(?:all|absolutely|exactly|just|perfectly|totally|completely|entirely|quite|very|really|so|indeed"
    r"|definitely|certainly|pretty|now|also|both|still|100 percent|more than) ){0,3}"
)
_GOOD = (
    r"(?:correct|right|fine|good|great|perfect|ok|okay|alright|all right|excellent|wonderful|fantastic"
    r"|awesome"
    r"|lovely|brilliant|terrific|super|superb|splendid|amazing|fabulous|cool|nice|sweet|ideal|accurate|true"
    r"|acceptable|agreeable|suitable|satisfactory|confirmed|approved|spot on|bang on|in order|grand|helpful)"
)
_DETAILS = (
    r"(?:details?|information|info|data|dates?|times?|amount|price|terms|booking|reservation|appointment"
    r"|order|plan|choice|numbers|changes?)"
)
_IT = (
    r"(?:(?:all|both|everything) (?:of )?)?"
    rf"(?:(?:the|those|these|that|this|your) {_DETAILS}|that one|this one|that|this|it|those|these|they"
    rf"|everything|all)"
    r"(?: all)?"
)
_WILL = r"(?:(?:will|would|should|does|do|really|all|definitely) ){0,2}"
_FOR_ME = r"(?: (?:for|with|to|by) (?:me|us))?"
_I = (
    r"(?:and )?(?:i|we) (?:(?:do|will|would|can|hereby|fully|totally|really|definitely|want to"
    r"|would like to) ){0,2}"
)
_PLEASE = r"(?:(?:you can|you may|let us|please|just|go ahead and|i want you to|i would like you to) ){0,2}"
_ACT = (
    r"(?:do|book|reserve|confirm|submit|send|schedule|try|add|buy|purchase|place|process|take|play|set"
    r"|finali[sz]e)"
)
_DEAL = r"(?:booking|reservation|order|appointment|transfer|payment|purchase|change)"
_OBJECT = rf"(?:it|that|this|them|so|(?:the|that|this|my) {_DEAL})"

_WANTED = (
    r"(?:want|wanted|need|needed|said|meant|asked for|requested|discussed|agreed|would like|had in mind)"
)

HESITATION = r"u+h+|u+m+|e+r+m*|a+h+|o+h+|h+m+|m+|eh"
_HUM = r"u+h+ ?hu+h*|m+ ?h+m+|um hum|mm hum|aha"
THANKS = (
    r"(?:many )?(?:thanks?(?: you)?|thankyou|thx|cheers)(?: (?:so much|very much|a lot|a bunch|again))?"
    r"(?: for (?:that|this|(?:the|your|all your) help|[a-z]+ing(?: it| that)?|your patience))?"
    r"|(?:i |much )?appreciated?(?: it| that)?"
)

# Says nothing either way.
FILLER = phrases(
    THANKS,
    HESITATION,
    r",|well|so|and(?! (?:i|we) )|then|now|please(?! hold )|pls|sir|maam|madam|mate|man|dear|wow"
    r"|too(?= , | $)|finally|i said",
    r"(?:actually|sorry)(?= (?:, )?(?:yes|yeah|yep) )",
    r"i (?:think|believe)(?= that | it | so )",
)

# Agreement made of negative words. It is tried before any "no" is taken for a refusal.
NO_OBJECTION = phrases(
    r"(?:(?:i have )?no|not a) (?:problems?|worries|objections?|complaints?|issues?|doubt)"
    r"(?: at all| here| with that)?",
    r"(?:there (?:is|are) )?no (?:more |other |further )?(?:changes?|corrections?|mistakes?|errors?)"
    r"(?: needed| necessary| required)?(?! (?:it|that|the|my|to|of|in) )",
    r"(?:there is )?nothing (?:else )?(?:to (?:change|correct|add|fix)|(?:is )?wrong|needs changing)",
    r"(?:i do not need to|no need to|do not) change (?:anything|a thing)|no need to change(?: it| that)?",
    r"(?:i do not see )?why not(?! [a-z0-9])(?: [?])?|i do not mind"
    r"|i (?:can|could) not (?:wait|agree more)(?! (?:that|until|till|so) )",
    r"can not wait|could not be better",
)

# Agreement that stands even when other talk follows it.
YES = phrases(
    rf"{_IT} {_WILL}(?:is|are|was|be|(?:is )?sounds?|(?:is )?looks?|seems?(?: to be)?) "
    rf"(?:about )?{_VERY}{_GOOD}{_FOR_ME}",
    rf"(?:sounds?|looks?|seems?|is(?= perfect | good for | fine )) (?:about )?{_VERY}{_GOOD}{_FOR_ME}",
    rf"(?:{_IT} )?{_WILL}(?:works?|suits?|fits?)(?: me| us| out)?"
    rf"(?: {_VERY}(?:{_GOOD}|well|perfectly))?{_FOR_ME}",
    rf"{_IT} (?:will|would|should) do(?: nicely| fine)?|{_IT} checks out|will do",
    rf"(?:{_IT} (?:is|was) {_VERY}|exactly |just )what (?:i|we) {_WANTED}(?: earlier)?",
    rf"(?:that|this) is {_VERY}(?:(?:about )?it|(?:the one|all) i (?:want|need)|the one"
    rf"|(?:much )?better(?= , | $| thank)|me|the ticket|the plan|my (?:request|choice|plan)|a yes"
    rf"|(?:a|the) deal|a go)",
    rf"(?:{_IT} )?(?:is|sounds like) (?:a (?:good |great )?(?:plan|deal)|a (?:good|great) idea)",
    rf"you (?:have |have got |have gotten |got |nailed )(?:{_IT}|them)(?: {_VERY}{_GOOD})?",
    r"you (?:heard|understood)(?: me| it| that)? (?:right|correctly)"
    r"|you have my (?:permission|approval|consent)",
    rf"{_IT} (?:is|are) the (?:right|correct) (?:{_DETAILS}|one|day)",
    rf"(?:(?:looks|sounds|seems) like )?you (?:got it|are {_VERY}(?:right|correct|spot on))|right you are"
    rf"|you bet(?:cha)?",
    rf"{_I}(?:confirm|agree|accept|approve|consent|authori[sz]e)(?: (?:to |with |of )?(?:{_IT}))?",
    rf"{_I}(?:like|love|want|take|do|go with|can make) (?:it|that|this)"
    rf"(?= [,?] | $| please | thank| what | how )",
    rf"(?:i am|we are) {_VERY}(?:(?:happy|fine|good|ok|okay) with {_IT}|sure(?! (?:i|it|that|you) )"
    rf"|positive|in agreement)",
    rf"{_PLEASE}(?:go ahead(?: with {_OBJECT})?|proceed(?: with {_OBJECT})?|go for it|go with that|carry on"
    rf"|continue)",
    rf"{_PLEASE}(?:{_ACT} {_OBJECT}|make (?:it so|it happen|it|(?:the|that) {_DEAL})|lock it in"
    rf"|put it through)(?= [,?] | $| please | thank| now | and | what | how | for me )",
    r"please (?:do|confirm|book|reserve)(?= [,?] | $| thank| and | what | how )|sign me up|count me in"
    r"|by all means",
    r"ye+s+|yess?ir|yea+h*|ye+p+|yu+p+|ya+h?|yeh|ye|aye|yas|affirmative|(?:permission )?granted|confirmed"
    r"|agreed|approved|accepted",
    r"of course|for sure|sure thing|most (?:definitely|certainly)",
    r"you (?:sure|certainly) (?:did|may)(?! not )|you (?:have )?(?:figured|worked) it out",
)

# Agreement only if nothing but a question follows: "okay, I need it for four" is a correction.
OKAY = phrases(
    _HUM,
    r"right on|good enough|good to go|(?:good|great|nice) (?:job|work)|very well|fair enough|all set",
    rf"{_VERY}{_GOOD}{_FOR_ME}",
    r"sure|okey dokey|okie dokie|okey|k|kk|o k|alrighty|righto|surely",
    r"absolutely|definitely|certainly|exactly|precisely|totally|naturally|bingo|indeed|deal|done|gladly",
    r"(?:i am |we are |i )?look(?:ing)? forward to (?:it|that)",
    r"got it|gotcha|roger(?: that)?|confirm|agree|accept|go on|i think so|i believe so",
    r"(?:it|that) (?:sure |certainly )?(?:is|does)(?: so| indeed)?(?= [,?] | $| thank| what | how )"
    r"|i (?:sure |certainly )?(?:do|would|am|will)(?= [,?] | $| thank| that is )"
    r"|you (?:sure |certainly )?(?:did|do|have|may|can)(?= , | $)",
)

_NO = r"no+|nope|nah|naw|nay|negative|nuh uh|uh uh|uh oh|mm mm|not really|not quite"
NO = phrases(_NO)
PLAIN_NO = phrases(r"(?:no|nope|nah)(?: ,)?")
# After a "no", these say that nothing needs changing.
AS_IT_IS = phrases(
    rf"(?:{_IT} (?:is|are|sounds|looks) {_VERY}|all )(?:fine|good|right|correct|perfect|great)|go ahead"
    rf"|you got it"
)

# Takes the answer back, wherever it stands.
REFUSAL = phrases(
    r"instead|rather|wrong|incorrect|mistaken?|error|misheard|misunderstood|misspoke|correction|typo|oops"
    r"|whoops",
    r"never ?mind|forget (?:it|that|about)|scratch that|second thoughts?|my mind|kidding|joking|as if",
    r"i meant?|i (?:said|asked for|told you)(?! yes)"
    r"|(?<!what )(?:should|supposed to|needs? to|has to|must|meant to) (?:be|say|read|have been)",
    r"make (?:it|that|this|them|those)(?! so | happen | quick )",
    r"not (?:quite |really |exactly |entirely |all )?"
    r"(?:right|correct|ok|okay|good|fine|it|that|what|yet|now|true)",
)
DOUBT = phrases(
    r"(?:hold|hang) (?:on|up|off)|(?:one|a|just a) (?:sec|second|moment|minute)|not sure|unsure|maybe"
    r"|perhaps",
    r"let me (?:think|grab|find|check|see|ask|look|talk|call|get|double|confirm|make)"
    r"|think (?:about it|it over)|get back to you",
    r"(?:need|have|want|like|going) to (?:think|ask|talk|speak|discuss|double check|check with)"
    r"|call (?:you )?back",
    r"repeat|say (?:that|it) again|come again|read (?:that|it)|one more time|pardon"
    r"|did you (?:just )?(?:say|mean)",
    r"hello|hear me|heard you|speaking|who is (?:this|calling)"
    r"|(?:speak|talk) (?:to|with) (?:a |an )?(?:human|person|agent|operator)",
    r"spell(?:ed|t|ing)?|start (?:over|again)|please hold|my options"
    r"|(?:are you|i am) (?:still )?(?:there|here|listening)|(?:what|why|huh)(?= [?] | $)"
    r"|^(?:is|was) (?:it|that)(?= [?] | $)|(?:what|when|how much) was (?:\w+ ){1,3}again",
    r"what was that|what did you|what do you mean|are you sure"
    r"|before (?:you|we|that|i (?:agree|confirm|say|decide|commit|sign))|(?<!the )first(?= [,?] | $)"
    r"|but (?:first|why)",
    r"(?:is|was|are) (?:that|this|it|those) (?:all |really )?(?:correct|right|true|ok|okay)"
    r"|is not (?:it|that)",
    r"as long as|so long as|provided|providing|assuming|unless|except|only if|on condition|depends",
)
# Asks for something other than what was read.
ALTERNATIVE = phrases(
    r"(?<!bring )(?<!need )(?:what|anything|something|somewhere|someone|anyone|who"
    r"|where) else(?! (?:i|do i|you) (?:need|should))",
    r"any others?|others|other (?:ones?|options?|times?|days?|dates?|choices?)|(?:some|find|what) other"
    r"|another (?:one|time|day|date|option)(?! for (?:my|him|her) )"
    r"|(?:find|try|show|suggest|pick) (?:me )?another",
    r"different|alternatives?|(?<!they )prefer(?:red|ably)?|cheaper|(?<!off )earlier(?! you)|sooner"
    r"|(?:anything|something|bit|little) later",
    r"(?:how|what) about(?! (?:the|their) (?![0-9]|[a-z]+(?:th|day) |first |second |third |next |morning "
    r"|afternoon |evening |week))|(?:can|could|shall|let) (?:we|us) (?:do|try|say|make|go with)"
    r"|(?:can|could) (?:it|that) (?:be|start)",
    r"(?:can|could) you do(?! (?:it|that|this|the same|me) )"
    r"|(?:is|would|does|do you have) (?:next )?(?:[a-z]{3,6}day|tomorrow)",
)
CHANGE = phrases(
    r"change[ds]?|changing|switch|swap|move|push|reschedule|modify|update|adjust|alter|amend|edit|fix"
    r"|replace",
    rf"(?:make|set) (?:the|my) (?!{_DEAL} )[a-z]+",
    r"correct (?:the|my|it|that)|cancel|undo|remove|drop|skip|delete|increase|decrease|reduce|raise|lower"
    r"|extend|shorten|bump",
)
# "Can I cancel later?" changes nothing now.
SOME_DAY = phrases(
    r"(?<!to )(?<!it )later(?= on | $| if )|it later|afterwards?|in the future|if|fee|policy|charge"
    r"|(?:have|need) to change (?:buses|trains|planes)"
)
OTHER_MATTER = phrases(r"also (?:\w+ ){0,3}(?:change|update|cancel) my \w+(?= $| please $)")
# Harmless in a question ("is there no fee?"), and a reservation in a statement.
NEGATION = phrases(
    _NO,
    r"not|never|neither|nor|none|wait|stop|pass|decline|refuse|disagree"
    r"|too (?:much|high|late|early|expensive|long|soon)",
)
HEDGE = phrases(
    r"but|however|(?:al)?though|actually|sorry|only(?! me )|if|probably|possibly|mostly|almost|nearly"
    r"|partly|guess",
    r"suppose|doubt|kind of|sort of|later|apart from|other than|besides|whatever|off|missing|forgot|without",
)
COURTESY = phrases(
    r"if (?:you (?:can|could|would|will|please|do not mind)|possible)|(?:do not|not to) forget|or not"
    r"|no rush|no hurry|while you (?:are at it|(?:do|book) (?:it|that|the [a-z]+))",
    r"(?:i am )?not sure(?= (?:what|when|where|how|who) )|i do not know(?= (?:what|when|where|how|who) )",
    r"nothing else|no (?:more |other |further )?questions"
    r"|sorry(?= (?:, )?(?:what|when|where|how) (?:is|are|much|long|do) )|let us hope"
    r"|see you(?: later| then| soon| there)?"
    r"|(?:i have |just )?(?:one|a) (?:more |quick |other )?(?:question|thing)|by the way"
    r"|(?:100|(?:one|a) hundred) percent",
)

_WH = r"what|when|where|which|who|whom|whose|how|why"
_AUX = r"is|are|was|were|do|does|did|can|could|will|would|may|should|shall|has|have|am"
_SUBJECT = r"i|you|we|they|he|she|it|there|that|this|the|their|my|any|those|these"
_LEAD = r"(?:(?:and|also|but|so|oh|now|then|just|please|actually|about|from|to|at|in|on|for|by|within) ){0,4}"
_TOPIC = (
    r"(?:(?:the|their|its|his|her|and) ){0,2}(?:(?:daily|nightly|weekly|monthly|total) )?"
    r"(?:cost|price|total|fee|rate|duration|address|(?:phone |contact )?number|phone)"
)
_TELL = (
    r"(?:tell|let me know|(?:give|send|text|email|share) (?:me|us|the|their)"
    r"|(?:get|show) (?:me|us) (?:the|their|its|an?)|provide|find out|(?:check|see|ask) (?:if|whether)"
    r"|remind me"
    rf"|i (?:(?:also|just|would|will) ){{0,2}}(?:want|need|like|love|wanted) "
    rf"(?:to know|(?:to (?:have|get) )?{_TOPIC})|i (?:wonder|(?:was|am) (?:wondering|curious)))"
)
QUESTION = phrases(
    rf"{_LEAD}(?:{_WH}|any|(?:{_AUX}) (?:{_SUBJECT})|(?:is|are|does|will)(?= [a-z]+ [a-z])|{_TELL})"
)
REQUEST = phrases(
    rf"{_LEAD}(?:(?:can|could|would|will) you|(?:can|could|may) (?:i|we)|is it possible)"
    rf"(?! (?:please )?(?:tell|know|let me know) )"
)
WISH = phrases(
    r"(?:i|we) (?:[a-z]+ ){0,2}(?:want|wanted|need|like|love|go for)"
    r"|would be (?:nice|better|good|great|best|fine)|let us|try|use|put|add|search|look(?:ing)? for"
    r"|find(?! out)"
)
# A wish for what was read: "I want to hear it", "I'd like to book that".
WISH_FOR_IT = phrases(
    rf"(?:i|we) (?:\w+ ){{1,4}}(?:to (?:{_ACT}|proceed|go ahead)(?: (?:the|a|my) \w+)?|it"
    rf"|(?:that|this)(?: [a-z]+)?|them|to)(?: please| now)?"
)
# Sets a detail of what was read: "book it for Friday".
AMENDS = phrases(
    rf"(?:book|reserve|schedule|make|put|set|do|have) (?:it|that|this|(?:the|my) {_DEAL}) "
    rf"(?:for|on|at|to|in|under)(?! (?:me|us) )"
)
CHECKING = phrases(r"(?:is|was) (?:it|that|this)")
# A question cut down to its topic: "great, and the total".
TOPIC = phrases(rf"(?:{_TOPIC} ){{0,2}}{_TOPIC}(?: please)?")
GRATEFUL = phrases(THANKS)
FURTHER = phrases(
    r"also|too|as well|another|additionally|after that|and (?:i|we) (?:need|want|would like) (?:to \w+ )?an?",
    r"(?:book|add|schedule|fit in|(?:one|an? \w+) for) (?:my|our) "
    r"(?:son|daughter|child|kid|baby|wife|husband|partner|mother|father|mum|mom|dad|brother|sister|friend)",
)

# Where a clause starts although the recogniser wrote no punctuation.
CLAUSE = phrases(
    r"[,?]",
    rf"(?P<start>(?:(?:and|but) )?(?:also )?(?:(?:(?:from|to|at|in|on|by|for|about) )?(?:{_WH})"
    rf"|(?:can|could|would|will|do) you|(?:can|could|may) (?:i|we)|(?:is|are) there|do they|{_TELL})"
    r"|but|actually|sorry|(?<!the )(?<!to )(?<!a )wait|(?<!there )(?<!is )(?<!or )(?<!with )no|nope"
    r"|(?<!if )(?<!whether )(?:i|that|it) (?:do|does|is|am|can|will) not)",
)
