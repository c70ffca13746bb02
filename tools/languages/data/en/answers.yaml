# How callers answer a read-back. docs/languages.md explains the notation and each list.

# Written out before any phrase is looked for.
spellings:
  can not: can't | cannot
  will not: won't
  is not: isn't | ain't
  are not: aren't
  was not: wasn't
  were not: weren't
  do not: don't
  does not: doesn't
  did not: didn't
  would not: wouldn't
  could not: couldn't
  should not: shouldn't
  have not: haven't
  has not: hasn't
  had not: hadn't
  let us: let's
  that is: that's | thats's
  it is: it's | 'tis
  what is: what's
  there is: there's
  here is: here's
  where is: where's
  who is: who's
  how is: how's
  when is: when's
  he is: he's
  she is: she's
  everything is: everything's
  all is: all's
  nothing is: nothing's
  answer is: answer's
  one is: one s
  i am: i'm
  you are: you're
  we are: we re
  they are: they're
  i will: i ll | ill / (take|do|be|have|get|go|need|check|look|book|call|think|pass|pay|see|keep|let|just|say|ask)
  we will: we ll
  you will: you'll
  she will: she ll
  he will: he ll
  they will: they'll
  that will: that'll
  it will: it'll
  i have: i've
  we have: we've
  you have: you've
  they have: they've
  i would: i d | id / (like|rather|prefer|love|say|be|appreciate|better|also)
  we would: we d
  that would: that'd
  it would: it'd
  going to: gonna
  want to: wanna
  got to: gotta
  let me: lemme
  give me: gimme
  do not know: dunno
  because: cause | cuz | coz
  okay: ok | o k | okey | okie | kay | k | kk | mkay | mmkay | okk*
  all right: alright | allright | aight | alrighty | all righty
  you: u

# Parts of phrases.
very: |
  precisely | all | absolutely | exactly | just | perfectly | totally | completely | entirely | quite | very | really | so | indeed
  definitely | certainly | pretty | now | also | both | still | more than | dead | actually | 100 (percent|%)
good: |
  correct | right | fine | good | great | perfect | okay | all right | excellent | wonderful | fantastic | awesome
  lovely | brilliant | terrific | super | superb | splendid | amazing | fabulous | cool | nice | sweet | ideal | grand
  accurate | true | acceptable | agreeable | suitable | satisfactory | confirmed | approved | spot on | bang on | fair | legit | solid | valid | spotless | flawless | precise | complete | pleasing | favorable | appropriate | proper | sensible | workable
  in order | helpful | marvelous | marvellous | peachy | dandy | swell | golden | reasonable | convenient | doable | exact
  good to go | on point | on the money | delightful | beautiful | smashing | outstanding | ace | neat | fab
particular: |
  detail | details | information | info | data | date | dates | time | times | amount | price | terms | plan | choice
  numbers | change | changes | summary | schedule | arrangement | slot | total | day
deal: |
  booking | reservation | order | appointment | transfer | payment | purchase | change | request | transaction | ticket
  tickets | exchange | return | refund | cancellation | switch | swap | update | subscription | visit | bill | charge
it: |
  [(all|both|everything) [of]] ((the|those|these|that|this|your|my) (<particular>|<deal>) | that one | this one | that | this | it | those | these | they | them) [all]
  everything [you (have|said)] | all | both | the whole thing | what you (have|said)
for_me: (for|with|to|by) (me|us) | on my end
what_i: what (i|we) [have|had] [really|just] (want|wanted|need|needed|said|meant|asked [for]|requested|discussed [earlier]|agreed [on|to]|was trying to do|would like|had in mind|ordered|like|expected|thought|(am|was|are|were) (after|looking for|hoping for|asking for|calling (for|about)|thinking))
end: ", | ? | please | thank | thanks | and | what | how | then | yes | yeah"
hesitation: uh | uhh* | um | umm* | uhm | er | erm | err | ah | ahh* | oh | ohh* | ooh | hm | hmm* | mm | mmm | eh | aw
plain_yes: |
  yes | yess* | yeah | yeahh* | yea | yeh | yep | yepp* | yeap | yup | yupp* | yip | ya | yah | ye | aye | yas | yaas* | yis | yeppers
as_it_is: |
  <it> (is|are|sounds|looks) [<very>] (fine|good|right|correct|perfect|great) | all (good|correct|fine) | go ahead
  you (got it|are right) | no changes | no problem
moment: "[just] (a|one|two|a few|a couple [of]) [quick|more] (sec|secs|second|seconds|moment|moments|minute|minutes|min|mo|tick|ticks)"
fault: |
  problem* | issue* | error* | mistake* | objection* | complaint* | doubt* | reason not to | concern* | correction* | changes | anything (wrong|amiss|to (change|add|fix|correct)) | a thing wrong
tell: |
  tell (me|us) | let (me|us) know | find out | remind me | (check|see|ask|confirm) (if|whether) | provide | share
  (give|get|show) (me|us) (the|their|its|his|her|a|an|some)
topic: "[daily|nightly|weekly|monthly|total] (cost|price|total|fee|rate|duration|address|[phone|contact|confirmation|reference] number|phone|location|rating)"
receipt: receipt | confirmation | reminder | copy | text | email | invoice | label | link | message | tracking | details | directions
weekday: monday | tuesday | wednesday | thursday | friday | saturday | sunday | tomorrow
relative: son | daughter | child | kid | kids | baby | wife | husband | partner | mother | father | mum | mom | dad | brother | sister | friend | boss
verb: is | are | was | were | has | have | had | will | would | got | can | does | did | needs | said | says | told | just | already | came | went | arrived | changed | broke | fell | went | expired | costs | runs | ran | looks | feels | passed | left | needed | used | pays | owes | lives | works at | cancelled | canceled | called | booked | recommended | asked | loves | likes | wants | keeps | hurts | gets | starts | ends | moved | died | bought
unable: (i|we|he|she|they) (can|could|will) (not|no longer)
does_not: (i|we|he|she|they) [just|really] ((do|does|will) not|no longer|never|hardly|barely|(am|are|is) (not|no longer) [going to]) [really|even|be]

yes: |
  <plain_yes> | affirmative | affirm* | [permission] granted | confirm | confirmed | confirming | agreed | agree | approved | approve
  accepted | accept | authorized | authorised | correct | correcto | correctamundo | exactly | precisely | absolutely | definitely
  certainly | totally | indeed | indeedy | perfect | perfecto | sure | surely | deal | sold | bingo | gladly | naturally | obviously
  of course | for sure | sure thing | by all means | with pleasure | undoubtedly | positively | positive | without a doubt | no doubt
  (100|one hundred|a hundred|hundred|a thousand|1000) percent | 100 % | spot on | bang on | dead on | right on | nailed it | quite (so|right) | just so
  uh huh | uhuh | uhhuh | (mm|mmm|m|mh) (hm|hmm|hmmm|hum|hmh) | mhm* | mmhm* | mmmhm* | aha | ten four | roger [that] | amen | thumbs up | green light
  <it> [will|would|should|does|do] [<very>] (is|are|was|be|[is] sound*|[is] look*|seem* [to be]|appears [to be]) [about] [<very>] [<very>] <good> [<for_me>]
  (sound*|look*|seem*) [about] [<very>] <good> [<for_me>] | (is|are|would be|will be) [<very>] (perfect|good|fine|great|okay|correct|right) [<for_me>]
  all <good> | <good> <for_me> | all set | good to go | (we|i) (are|am) (good to go|all set|on|in|set) /<end> | we are good
  [<it>] [will|would|should|does] [really|all|definitely|totally] (works|suits|suit|fits) [me|us|out] [[<very>] (<good>|well|perfectly|nicely)] [<for_me>]
  <it> [will|would|should|does] [really|all|definitely|totally] work [out] [[<very>] (<good>|well|perfectly)] [<for_me>] | work <for_me>
  <it> (will|would|should) do [it|the trick|nicely|fine] | [<it>] checks out | <it> (matches|adds up|covers it|does it|sums it up) | will do
  (<it> (is|was) [<very>]|exactly|just|precisely) <what_i>
  (that|this) (is|would be) [<very>] ([about] it|[the] one|[much] better|me|mine|the ticket|the plan|the idea|so|(a|the) deal|a go|a yes|my (request|choice|plan|order|appointment|card)) /<end>
  (that|this) is [<very>] (it|the one|a yes|a go|(the one|all) (i|we) (want|need|wanted|needed|meant))
  [<it>] (is|sounds like) a [good|great] (plan|deal|winner) | [<it> is a|sounds like a] (good|great) idea | it is a date
  you (have|have got|have gotten|got|nailed) (<it>) [[<very>] <good>] | you (heard|understood|read) [me|it|that] (right|correctly)
  you have [got] (my (permission|approval|consent|okay|blessing|go ahead|word|authorization)|[yourself] a deal|the (green light|go ahead))
  <it> (is|are) the (right|correct) (<particular>|<deal>|one|ones|card|address) | you are [<very>] (right|correct|spot on) | right you are
  you bet | you betcha | you know it | you said it | you (sure|certainly) (did|may|can) | you [have] (figured|worked) it out | you are good to go
  (i|we) [do|will|would|can|hereby|fully|totally|really|definitely|want to|would like to] (confirm|agree|accept|approve|consent|concur|authorize|authorise) [[to|with|of] <it>]
  i give [you] (my (consent|permission|approval)|the go ahead) | (i|we) [would|really] (like|love) (it|that|this) | (i|we) would (love|like) to /<end>
  (i|we) [will|would|can|do] (take|do|go with|go for|want) (it|that|this) [one] | (i|we) can (make|live with|work with) (it|that) /<end>
  (i am|we are) [<very>] ((happy|fine|good|okay|cool|satisfied|comfortable) with <it>|sure|certain|positive|in agreement|on board|game|down /,|all for it|happy to /<end>)
  go (ahead|right ahead|on ahead|for it|with (that|it|this)) | proceed | carry on /<end> | continue | move forward | go (forward|through) with | fire away
  let us (go|roll) /<end> | be my guest | knock yourself out | have at it | crack on | hit it | ship it | pull the trigger | let (it|her) rip | bring it on
  (do|submit|send|process|finalize|finalise|complete|run|try|execute|play|take) (it|that|this|them|so|(the|that|this|my) <deal>) [through|in|off|over|again]
  make (it so|it happen|it official|(the|that|this) <deal>) | make it /(,|please ,) | lock (it|that|me) in | (put|push) (it|that) through | get (it|that|this|er) (done|over with|sorted)
  please do | do please | sign me up | count (me|us) in | take care of (it|that) | wrap it up | sort it [out]
  [i do not see|(can not|do not) see] why not [?] /(,|go|do|let|thanks|sure|yes|please) | why not ? | i do not see why not | i see no (reason why not|reason not to|problem*)
  (i can|i could|can|could) not agree more | (could not|can not) be (better|happier) | [the|my] answer is [a] yes | i (said|say) yes | (that is|it is) a yes [from me]
  [i have] no (objection*|complaint*) | [there (is|are)] no [more|other|further] (changes|correction*|mistakes|errors) [needed|necessary|required|to make]
  [there is] nothing [else] (to (change|correct|add|fix)|[is] wrong|needs changing)
  [i am] afraid so | i fear so | (sadly|unfortunately|regrettably) so | i [already|just|have already|did] (said|say|told you) yes | abso* | deffo | defo | def | fo sho | for real | for certain | hell yeah | aye aye | ayup | ayuh | yuh | yessum | verily | assuredly | unquestionably | indubitably | emphatically | decidedly | categorically | wholeheartedly
  you (are|have got it) (on|in one) | got it in one | that is (it|you) in one | you hit the nail on the head | on the (nose|button|dot) | to (a t|a tee|the letter) | right as rain | (that is|it is) (affirmative|a fact|the stuff|the way|the business|my boy|settled|a wrap|a definite yes|a big yes|what i am talking about) | (a|one) (big|definite|resounding|firm) yes | yes to (all|everything) [of it|of that] | all (systems go|clear|present and correct|there|yours)
  consider it (done|confirmed|approved) | (consent|approval|authorization) (given|granted) | (it|that) has my (approval|blessing|vote) | you (can|may) (do|proceed) /<end> | i insist | go (nuts|wild|to town|for your life) | (press|push) (on|ahead) | get (on with it|cracking|going|it going) | work away | fire it (off|through|over) | (bang|whack|pop|stick|ring|send|push|put) (it|that|her) (through|up|on) /<end> | (green light|approve|authorize|action) (it|that) | (kindly|please) do the needful | do the needful
  do (what you (have|need|got) to [do]|your thing|the honors|the honours) | let us (get|make) (it|this) (done|happen) | let us (proceed|do this thing|rock) | i am (sold|game|convinced|up for (it|that)|down for (it|that)|with you) | (that|it) is [all] (a|the) (same|one) [that] i (meant|want) | that (was|is) my (request|plan|intention|decision|wish) | that is (correct|right) only | i stand by (it|that) | (i|we) (wish|want|would like) to (proceed|go ahead) | what you said | as you (said|say) /, | that is the right (one|thing) | the very (one|same) | the same /, | (that|this) one /, | no (argument*|quarrel|qualms|reservations|doubts|hesitation|question about it) [here|from me] | (can|could) not (argue|complain|ask for (more|better)) [with that] | i (would|will) not say no | you are not wrong | not (wrong|bad) /,
  [i] could not have (said|put) it better [myself] | [you] took the words out of my mouth | word for word | no more [,] no less | (do not|no need to) (hesitate|wait|delay) [any longer] | what are (you|we) waiting for [?] | how many times (do i have to|must i) (say (it|yes)|tell you) [?] | (do i|i do not) (have|need) to (say it|repeat myself) [again] [?] | (i would|would) not have it any other way | (there is|i see) no reason (not to|why not) | [i] (can not|do not) (think of|see) (a|any) reason (not to|why not) | that is not wrong | i am not (against|opposed to) (it|that) | i (will not|do not) (object|argue|disagree) | i have (made up my mind|decided) | my mind is made up | i (will not|am not going to) change my mind | never been (more sure|surer) | no second thoughts | no regrets | i [really] mean it
  (no|wait|no [,] wait|sorry|uh no) [,] [sorry [,]] (i mean|i meant) [,] <plain_yes> | no [,] (wait|sorry|actually) [,] <plain_yes> | no [,] yeah /[,] (<as_it_is>|for sure|definitely|totally|absolutely) | (nothing|none of it) is wrong | leave it (as|the way) you (said|read) [it]
  you heard me | (that|it) is [<very>] the (idea|plan|point|intention|goal) | before i (change my mind|chicken out|back out) | (correct|right|yes) on (all|every|both) (count*|point*|front*) | (we|i) (are|am) (done|through|finished) with it
  you (have|have got|got) the right (one|ones|idea|<deal>) | please and thank you
  [(that|it) is] just the (thing|ticket|job) | (that|it) is (my understanding|(as|how|the way) i (wished|want|wanted|like|asked) [it]) | i second (that|it) | could not be more (right|correct|accurate|sure) | you read my mind | (that|it) (hits the spot|fits the bill|does the (job|trick)|(meets|suits|matches) my (needs|request|requirements|plans)|covers everything)
  i would say so | i am all in | sure (am|is|do|does|did|can) /<end> | (darn|damn|dang) (tootin*|right|straight) | you bet your (life|boots) | (very much|perfectly|absolutely|exactly) so | good as gold | music to my ears | full (steam|speed) ahead | let us get (this|the) (show on the road|ball rolling)
  (correctly|well|rightly) (stated|said|put|summed up) | [you are] [right] on (the mark|target|track|the ball) | (works|worked) like a charm | (suits|fits) me (down to the ground|to a t|to a tee) | (sounds|seems|looks) (legit|solid|like it will work) | you [have] (captured|covered|summed up) (it|everything) [all]
  (that|it) is where (i|we) (live|am|are) [now] | (that|this) is (us|him|her|the place|the (card|account|address|flight|order|amount|policy)) /<end> | you (got|have got) it | (that|it) is all (there|me) | (nothing|no need) to (correct|fix) [anything|it] | (i|we) (will|can) (take|have) (them|those) /<end> | (that|it) (suits|works for) (me|us) [a lot|much|way] better | (that|it) is the right /* | (handle|arrange|sort) (it|that) [for me] | see to it | go (right) on | make it work /,
  place (it|(the|that|this|my) <deal>)
  [that is|it is|oh] (great|wonderful|excellent|fantastic|lovely|brilliant|awesome|terrific) /, | (you are|that is) (a lifesaver|all correct) | (that|it) (helps|is a (big|huge) help) [a lot]
  (that|it|this) (is|will be|would be|works|suits (me|us)) (much|way|a lot|so much|even|loads|far|a bit|heaps|miles) <better> [<for_me>] /<end> | (that|it) is why i (called|am calling|rang|am ringing) | [i am] afraid i (have to|must) | (i|we) (have|need|got) to /,
  please /, (i|and) | (that|it) is (her|him|them) /<end>
okay: |
  [<very>] <good> | very well | fair enough | good enough | (good|great|nice) (job|work|stuff|one) | well done | okay (dokey|doke|dokie) | okeydokey | okidoki
  righto | righty o* | rightio | got it | gotcha | copy that | done | word | bet | go on | go /, | please /, | sorted | legit | yay | cool beans | so be it
  [i am|we are|i] look* forward to (it|that) | i (think|believe) so | (i|we) [sure|certainly] (do|would|am|will|are) /<end>
  (it|that) [sure|certainly] (is|does|will|would) [so|indeed] /<end> | you (did|do|have|may|can) /<end> | makes sense | might as well | may as well
  (no|not a) (problem|problems|worries|issue|issues|prob|probs) [at all|here|with that] | i (have no|do not have (a|any)) (problem*|issue*) [with (that|it)] | i do not mind
  i am ready | if you (would|could) [please] /, | (i would|would) appreciate (it|that)
  [that|it] (works|suits me|fits|is|will be) [much|way|a lot|so much|even] better [<for_me>] | (that|it) would be [much] better [<for_me>] /, | i prefer (that|it|this) /, | (much|way|even) better | better now
  too (easy|right|true) | easy /, | no (sweat|bother|dramas|drama|trouble|biggie|hassle) | sweet as | right (o|oh|ho|then) | tickety boo | hunky dory | a okay | copacetic | rad | dope | solid | boom | tidy | champion | cracking | magic | mint | beauty | ripper | choice /, | class /, | sound as a pound | jolly good | bully | capital | okay by me | good (call|deal|stuff|on you|show) | true that | facts | valid | spotless | yessiree* | we are in business | i am happy | happy (with that|days) | fine and dandy
  i (want|would like) to (hear|see|watch) (it|that) /<end>
  [(i|we) (see|have|found|hear)|there (is|are)] no <fault> [at all|there|here|whatsoever|on my end|from me] [with (that|it)] | (i|we) (do|can) not (see|have|find) [a|an|any] <fault> [with (that|it)] | (that|it) is (not a|no) (problem|trouble|issue|bother) | not a [single] (thing wrong|mistake|error)
  oh [,] [yeah [,]] (sure|of course|perfect|absolutely|definitely) | yeah [,] sure /[,] (because|and while) | if (i|we) (must|have to) | i (guess|suppose) (i|we) (have|will have) to | (i have no|there is no|no) [other] choice | what choice do i have
  lekker | be so kind | [i] can not wait /,
  [(i|we) will] see you (then|there) | see you /<weekday> | (i|we) will be (here|home|in) [then] /, | (that|it) is not (bad|too bad) | (that|it) is what (it says|the (letter|bill|email) says|i have (here|down|written down)|we agreed) | it is /<question>
  [i will] (put|pop|write|jot) (it|that) (down /,|(in|on) (my|the) (calendar|diary))
  (that|it) is what (he|she|they|you|the *) (quoted|said|told me) [me] | as (agreed|quoted|expected|usual) /,

no: |
  no | noo | nooo* | nope | nah | naw | nay | negative | nuh uh | uh uh | uh oh | mm mm | not (really|quite|exactly|yet|now|today|at all|anymore|interested)
  never mind | nevermind | forget (it|that|about) | scratch that | i (will) pass | (i|we) (decline|refuse|disagree|object) | declined | denied | abort | stop /(,|stop|please ,)
  (i am|we are) (good|okay|fine|all right) /(,|thanks|thank) | leave it [at that|for now] | skip (it|that) | scrap that | as if | yeah right
correction: |
  although | actually | except | apart from | other than | besides | otherwise /(<plain_yes>|<good>|it|that|everything)
  wrong | incorrect | mistake | mistaken | error | misheard | misunderstood | misspoke | correction | typo | oops | whoops | backwards | other way | mixed up | opposite
  second thought* | my mind | kidding | joking | i (mean|meant) | i (said|asked for|told you)
  (should|supposed to|need to|needs to|has to|must|meant to|ought to) (be|say|read|go|come|have been) | correct (the|my) | correct (it|that) /(,|please|to)
  not [quite|really|exactly|entirely|all] (right|correct|okay|good|fine|it|that|what|true|the (one|right)) | works out too
  (find|try|show|suggest|pick) [me] another
  (anything|something|bit|little|it|to) later | (how|what) about
  (can|could|shall) (we|i|you) (do|try|say|make|go with) | (can|could) (it|that) (be|start) | (is|would|does|do you have) [next] <weekday> [available|free|open|possible]
  (make|set) (the|my) | leave (the|my|out) | (add|include|plus) (a|an|one|two|another|my|the|<figure>) | minus | as it (is|was) | the way it (is|was)
  why do not you | twice | double (charg*|bill*) | pause | (you are|are you) (kidding|joking|serious) | in your dreams | like hell | over my dead | because (i|that) (totally|obviously|clearly|just love) | what about | after all /,
  the thing is | here is the thing | you (must be|are) (dreaming|crazy|mad|out of your) | dream on | fat chance | pigs | just what i needed /, (a|another|more)
  still (use|uses|using|want|wants|need|needs|watch*|go|going|coming|plan*|like) | already (paid|cancel*|changed|did|done|sent|booked|moved) | (paid|did) (that|it|this) already | (i|we) (thought|expected|was told|were told|was quoted|only owe|only wanted|just wanted|only asked)
  hold (the|that|my) (payment|order|transfer|cancellation) | (do|pay|handle|cancel) (it|that) myself | (i|we) (will|would|might as well) stay | (seems|sounds|looks) (high|off|odd|strange|weird|steep|like a lot) /, | should (cover|have covered) | (is|are) supposed
  did not want
  want my (money|deposit) back
  missing | (oh|ah|aw) [,] (shoot|darn|dang|damn|crap|shit|dear|no|hang on) | you know what | come to think | (just|only just) (remembered|realized|realised) | needs (a|an|the|apartment|unit|suite|my) | someone else s | belongs to | dispute | overcharg* | (do|did) not (owe|order (that|it|this)|book (that|it|this))
  (been|is|was|it|all) [already] paid /(,|already|last|on|off|for|yesterday|in|by) | paid (that|it|this|you) | (pays|covers|handles|takes care of|deals with) (that|it|this) /, | [on] (autopay|auto pay|direct debit|standing order) | (is|was) (my|our) <relative> s (one|appointment|order|booking|card|account|bill|policy|flight) | (i|we) get paid (on|next|in|at|friday|tomorrow) | (card|one) (does not|will not|did not|no longer) (work*|go through)
  (mind|mind you) /, | less the | discount | i (had|have) it (as|down as|at) | closed down | not enough in
preference: |
  instead | rather | prefer | preferred | preferably | make (it|that|this|them|those)
but: |
  but | however
doubt: |
  [i am] not [so|too|quite|really|entirely|100 percent|totally] (sure|certain) | unsure | maybe | perhaps | possibly | probably | do not know | no idea | i doubt | undecided
  (kind|sort) of /(,|?|<good>) | kinda | sorta | more or less | mostly | almost | nearly | partly | partially | whatever | if you say so | i might | i may | in theory | in principle
  think (about|it over|on it) | sleep on it | get back to you | (need|have|want|like|going|got) to (think|ask|talk|speak|discuss|check|double check|see|look|verify|consult|confirm with|run (it|this|that))
  let me (ask|talk|speak|call|discuss|run|confirm with|check with|get back) | i will (ask|check|think|let you know|decide|see /,|have to|consider) | (call|ring|phone) [you|me] (back|later|tomorrow) | hold off | we will see
  repeat | say (that|it) again | say again | come again | read (that|it|me) | one more time | once more | pardon | excuse me /? | sorry /? | (did|do) you [just] (say|mean) | you (said|mean) | go over | slow down | slower
  hello | hi | hear (me|you) | heard you | speaking | who is (this|calling) | good (morning|afternoon|evening|question|point) | breaking up | cut out | (catch|missed) that | i see /, | this is (he|she)
  human | real person | operator | representative | supervisor | manager | (speak|talk) (to|with) | spell* | spelt | start (over|again) | my options | i am driving
  (are you|i am) [still] (there|here|listening) | (what|why|huh) /(?|,) | huh | (what|when|how much|which [*]) was * [*] [*] again | (what|when|how much|which [*]) (is|was) (that|it) again | (what|when|how much|which *) was (that|it|the (<particular>|<deal>)) /(?|,)
  what did you | what do you mean | what does that mean | are you sure | before (you|we|that|i (agree|confirm|say|decide|commit|sign|answer|do|pay|cancel)) | first /(tell|i|can|let|what|how) | but (first|why)
  (is|was|are) (that|this|it|those) [all|really] (correct|right|true|okay) | is not (it|that) | (is|was) (it|that) [for|at|on] <figure> | really /?
  as long as | so long as | provided | providing | assuming | unless | only (if|when|after|once) | on [the|one] condition | depends | depending | subject to | right now i
  (he|she|they) (said|says) <plain_yes> | not you | talking to | on the phone /, | honey | sweetie | (i have|just) (a|one) [quick] question /, | do i have to /(?|,) | should i /(?|,) | what if i (do not|say no)
  why | so what | what (am i|is (that|this|it)|are we) [*] for | which (<deal>|one|card|account) /(?|,|is|was|are|do you) | (mom|mum|mommy|mummy|dad|daddy|babe|kids|grandma) /, | (the|another) other line | on another call | (i am|be) (coming|right there) /, | in a (minute|meeting) | at the door | i (think|believe|reckon) (so|not) /? | i hope so | i would think | should be /, | could be /, | sounds like it /,
  (i am|was) (calling|ringing|phoning) (about|to|because|for) | (writing|noting|jotting|taking) (that|it|this|notes) [down] | i am [just] (looking|reading|checking|thinking|trying|listening) | i (hear you|heard|booked (it|that)) /, | okay [,] (bye|goodbye) | (can|could) (i|we) (split|think)
  what if i /(<change>|<keep>|do not)
  first /? | expect me to
  is the (thing|problem|trouble) /,
wait: |
  wait | (hold|hang) on [<moment>] | hold (up|it|the line|please) | please hold | [give me|wait] <moment> | bear with me | stand by | hang tight | just a bit
  let (me|us) [just|quickly] (think|see|check|look|double check|have a look|take a look|grab|find|get my|make sure|verify|pull up) [[at|on] (my|the) (calendar|diary|schedule|card|wallet|glasses|notes|email|phone)|that|here]
  [i will] be right back
unsure: |
  i (guess|suppose) | i think /,
negation: |
  not | never | neither | nor | none | nothing | no longer | without | stop
  (do not|does not|can not) /(need|use|fit|get|go|afford|stand|have) | never /(use*|go|went|watch*|wore|got)
  (there (is|was|are)|(i|we) (have|had|have got|got)) no /*
intent: |
  enough money | the money | ask | asked | asking | say | said | saying | mean | think | know | understand | understood | follow | believe | decide* | ready | happy | like | keen | convinced | comfortable | okay with
  authoris* | authoriz* | consent* | allow* | permi* | request* | ordered | recogni* | remember | hear | afford | interested | supposed | yours | mine | lose | give | giving | leave | leaving | doing | finished
  (my|our|the) (mom|mum|dad|kids|grandma|baby)
hedge: |
  only | later | until | till | after | afterwards | forgot | off /, | yet | eventually | someday | next (week|month|year|time) | just (the|one|<figure>) | half of | part of
  though
  (one|two|three|some|half) of (them|those)
condition: |
  if | once | when i (get|have|know|am)
  as soon as (i|my|the|it|they|we|he|she) | when (my|the) /* (comes|arrives|clears|is in)
  when (you|they) /*
other: |
  too (much|high|late|early|expensive|long|soon|far|many|pricey|steep) | (what|anything|something|somewhere|someone|anyone|who|where) else | any other* | others | (the|my|some|find|what) other | other (one|ones|option*|time*|day*|date*|choice*) | another (one|time|day|date|option|card|slot) | different | alternative* | cheaper | earlier | sooner | better
  (a|any|some) later
  (seems|sounds|looks|is) [a bit|awfully|very|really|way|kind of|so] (high|steep|ridiculous|outrageous|excessive|crazy|insane) /,

why_cancel: |
  [(it is|they are|that is)] (no longer|not) (needed|necessary|required|wanted|useful) [anymore|any more] | no need (for (it|that|them)|anymore)
  [<does_not>] no longer (need|want|use) | <does_not> (need|needing|require|use|using|watch|read) | <does_not> (want|like) ((it|them|this|those|these) /(<end>|anymore|any more|now|after all|at all|cancel)|the) | do not (need|want|use) (it|them)
  <does_not> (go|going|come|coming|travel*|attend*|fly*|stay*) | <unable> afford | (i|we) have no (use|need) | [i am] (no longer interested|not interested anymore)
  [(it|they|that) (is|are|was|were|got)] [just|way] too (expensive|pricey|much money) | (it|they) (is|are|was|were) taking too long | (it|they) (never|has not|have not|did not) (came|come|arrive*|ship*|show*)
  [(i|we)] (found|got|bought|saw) (it|one|them|something|a) [*] (cheaper|else|better|elsewhere|somewhere else) | (i|we) (found|got|bought|have) (another|a different) [one] | (i am|we are) (switching|changing|moving|going) to (another|a different)
  i will [just] [call [back] to] (rebook|reschedule|book (again|another [one|time])|reorder|order again) [later|another time|some other time] | (i am|i feel|i am feeling) [much] better | (i am|we are) done with
  (it|they) (does|do|did) not work | (is|are) not worth
  (do not|please do not|no need to) (charge|bill|renew|send|ship|deliver) [me|us|it] [again|anymore|any more] | no more (charges|bills|payments|deliveries) | no [retention] (offers|deals|discounts)
  (is|s|are) off /, | (fell|fallen) through
  (costs|costing|cost) [me|us] (too much|a fortune) | (never|hardly ever|barely|rarely) (go|use|make it)
  (i|we) will (call|ring|phone) [you] [back] (to|and|when) [i] (rebook|reschedule|book|make|know|can) | (is|are|am|got|fell) (sick|ill)
  that (day|morning|afternoon|week|evening|night) /,
  give (it|the *) to (somebody|someone) [else] [who (needs|wants) it] | not going to (work [out]|happen)
  i will (rebook|reschedule|call|ring|book again|sign up again|come back|be back) (when|once|after) (i|we) | (throw*|threw) [half of|most of] (it|them) (out|away)
  <does_not> live (there|here)
  (do not|no longer) want to (keep|renew|continue) [it|them] | (i am|we are) not (renewing|continuing) | (cutting|cut) (back|down|costs) | (tightening|tighten) (my|our|the) belt* | (passed away|died) | (i|we) [have] (sold|outgrew|outgrown|finished|quit|retired)
why_change: |
  <unable> (make it|make (the|that)|come|go|attend|be (there|able|in|around|here|home|available)|get (there|off|away)|travel|take time)
  (by|was a|was my) (mistake|accident|error) | (i|we) (ordered|picked|chose|bought|booked|got|clicked|entered|put in|used) the wrong | (i|we) [have] changed (my|our) mind*
  (does|do|did) not fit | (is|was|are|were) [just|way|a bit] too (small|big|large|tight|loose|short) | (something|work) (came|has come) up | [my|our] plans [have] changed | change of plans
  <does_not> (live|have (that|the old)|use (that|the old)|free|available)
  (was|is) cancel* /(,|so) | (got|was|has been) (cancel*|moved|called off|postponed) | (i|we) [have|just] moved
  <unable> (do|manage) /(<weekday>|that day|that time|mornings|afternoons) | (i am|we are|i will be|we will be) (moving|relocating) /(to|away|house|out|abroad|home|overseas|next|,) | (i|we) (am|are) [just] not (using|happy with the service|getting)
  (i am|we are|he is|she is|is|s) not (well|feeling) | (i|we) (ordered|bought|booked|paid for) (it|them|that) twice | (i|we) (ordered|bought|have|got) two | (was|is) a duplicate
  (is|has|s|was|got|just) (expired|maxed [out]|overdrawn|blocked|frozen|stolen|empty|lost) | (card|one|it) expired | (i am|we are|i will be|we will be) (away|out of town|on (vacation|holiday)|abroad|working|busy) | (i|we) (lost|closed) (that|the|my) (card|account)
  [is] (impossible|no good|out of the question|tricky|a problem|difficult) /(,|for) | (was|were) (a nightmare|bad|tricky|tough|hard|no good|awkward|a stretch|never going to work) | (i am|we are|i will be) at work | (i|we) work /(<weekday>|on|then|mornings|afternoons|nights) | (nobody|no one) (is|s|will be) (in|home|here|there|around) | double booked [myself] | no way (i|we) can | (clash*|conflict*) | (have|got|have got) to work

cancel: |
  cancel | cancels | canceling | cancelling | canceled | cancelled | call (it|that) off | scrap | drop | delete | remove | void | terminate | end (it|that|the|my|things) | (will|to) end | ends /on | close (it|that|the|my|your) | closed | kill | axe | nix | ditch | undo | revoke
  get rid of | take (it|that|me|them) (off|out) /(,|please|the (list|calendar|books|schedule)) | unsubscribe | discontinue | deactivate | shut (it|that) (down|off) | stop (it|the|my|that) | refund | refunded | return | send (it|them|that) back | withdraw | bin it | (want|like|need) (it|them) gone
  (cancellation|termination|closure|removal|deletion) /of | (be|is|being|get) (ended|terminated|removed|deleted|returned|stopped|voided|dropped|discontinued|called off) | terminating | ending /(your|the|my) | removing | deleting | closing | returning | (calling|call) off
  pull the plug | let (it|that|them) (go|lapse|expire) | cut (it|that|me) (off|loose) | wind (it|that) (up|down) | take (it|that) back | turn (it|that) off | chuck | toss | dump | scratch (it|the)
  take (it|that|me|us|them) off (the|your) (schedule|calendar|list|books|diary) | (free|open) up (the|that|my) (slot|spot|time|table|seat) | give (it|the (slot|spot|table|seat)) (away|to someone else) | (cross|strike) (it|me) (off|out) | release (it|the) | shut (it|that) | lose it /,
  (stop|stopping|end|ending|suspend) /(your|the|my) | take (it|that|her|him|them) off /<end> | cancelation | (is|are|will be) (off|over|finished) /, | scrub (it|that)
  (lapses|expires|ceases|concludes) /(on|at) | (closing|winding) (down|out) | (withdrawing|voiding|dropping|discontinuing|deactivating|releasing|unsubscribing|scrapping|revoking) | (opt|opting) (me|you|us) out | (will not|not) (renew|be renewed) | (take|taking) you off | get (me|us) (out|off) [of] (it|that) | (finish|junk|trash|can|zap|squash) it /<end> | (wipe|erase|clear) (it|that) (out|off) | (do|process|put through) the cancellation
change: |
  change | changing | changed | switch | switching | switched | swap | swapping | move | moving | moved | push | shift | reschedul* | rebook* | modify* | update | updating | updated | adjust | alter | amend | edit | fix | replac*
  exchange | exchanging | upgrad* | downgrad* | increase | decrease | reduce | raise | lower | extend | shorten | bump | postpone | redirect
  (be|is|being|get) (exchanged|swapped|shifted|pushed|postponed|upgraded) | changes /(from|to) | (moves|switches|goes) /(from|to)
  put (me|us|you) on (that|it|this|the|flight) | (putting|placing) you on | swapped | make the (switch|swap|change|move) | save (it|that) /<end>
  (is|are) now /(<weekday>|on|at|for|set|booked|scheduled) | (moves|goes|shifts) /to | will now be | (set|setting) your /* [*] to
  (moved|changed|switched|pushed|brought) /(to|back|forward) | (bring|pull) (it|that) forward | transfer (it|that|them|me) over | convert* | (put|putting) (it|that|the *) in /* name | (correcting|corrected) /(your|to)
  (upgrad*|downgrad*|extending|shortening|raising|lowering|increasing|reducing|adjusting|amending|editing|altering|shifting|pushing|bumping|redirecting|rerouting|renaming|transferring you) | (goes|go|going) (up|down) to | (will be|is|are) (raised|lowered|increased|reduced|extended|adjusted|amended|redirected|rerouted|modified) | becomes | from now on | (flip|shuffle|slide|nudge) (it|that) | (do|process|put through) the (change|switch|swap|exchange) | put (it|that) (up|down) to
pay: |
  pay | paying | paid | charge | charging | charged | bill (it|me|my|the) | debit (it|my|the) | transfer | transferring | transferred | wire | settle | send | sending | move | moving | deposit (it|the) | take (the (money|payment)|it (from|out of)) | run (the|my) card | donate
  (run|swipe|take|process) (it|that) /(on|through) | take [the|my] money | (clear|square|cover) (it|that|the (balance|bill)) | pay (it|that) off | (will|to) take /<figure>
  (go|goes|going|come|comes|be taken) (out|off) (of|from) | towards your | (total|that) (is|comes to) /<figure> | (put|stick|pop) it on (there|that|the card) /,
  (stick|put|pop|bung|throw) (it|that) on /(the|my) | (taking|collect*|bill*|debit*|deduct*|draw*) /<figure> | top (it|me) up | topping up | will post
  (pays|settling|clearing|wiring|donating|depositing|withdrawing) /(<figure>|your|the) | (will be|is|are) (debited|deducted|collected|drawn|billed|sent|wired) | (payment|charge|deposit|transfer|donation|fee) of /<figure> | (take|pull|draw|deduct|collect) (it|that) /<end> | (ring|run) (it|me) up | (schedule|make|process|submit|send) (the|that) payment | cough up | pay up | square (me|us) up
book: |
  book | booking /(you|a|an|the) | booked | reserve | reserving | reserved | schedule | scheduling | scheduled | sign (me|us|you) up | (put|pencil) (me|us|it|you) (down|in) | set (it|that) up | order /(it|them|that|a|an|<figure>) | buy | purchase /(it|them|that|a|an|the|<figure>) | register | enrol* | renew | rent
  (i|we) will be there | (i am|we are) coming /(,|to (that|it)) | (i|we) will (come|attend) /,
keep: |
  keep (it|that|them|this|the|my|me|as|things) | stay (on|with) | stick (with|to) | hold (it|that) for me
  keeping /,
  stays /,
  (i do not need to|no need to|do not|i would not) (change|touch|alter) (anything|a thing)

question: |
  (what|when|where|which|who|whom|whose|how|why) | whether | wheres | any /* (options|chance|idea|fee*|charge*|discount*|allowed|available) | any /* [*] [*] ? | any /(chance|idea|fee*|charge*|discount*)
  ((is|are|was|were|will|would) there|(do|does|did) (i|we|you|they|he|she|it|that|this|the|their|my)|(will|would|should|shall|must|am) (i|we|they|he|she|it|that|this|the|my)|(has|have) (it|they|the|you))
  (is|are) (the|their|they|you|he|she|my|any|those|these|breakfast|parking|smoking|pets|wifi|tax|shipping|delivery|insurance) | (is|are) /* [*] (included|allowed|available|permitted|free)
  (can|could|may) (i|we) [still|always] (cancel|change|reschedule|move|return) [it|that|this] (later|afterwards|if|in the future|online|anytime|any time) | (can|could) i pay (it|that) off [early|earlier]
  (do|should) (i|we) (need|have) to (bring|do|know) anything else | (is there|do you need) anything else | what else (do|should) (i|you) (need|bring|know) | what * [*] [*] before i (come|arrive|get) | is there (no|a wait) | how long is the wait | what do i do before
  (can|could|will|do|does) /* (enter|eat|stay|park|come) | give [me|us] (the|their) <topic> | what (kind|sort|type) of | how (much|long|far|soon|expensive) is (it|that) /(?|,|and|going)
  whether or not
  (who|where|how|what number) (do|can|should) i (talk|speak|call|go) [to|with] | (are|is) (you|the *) [guys] open | (do|does) (you|they) [guys] /*
  <inquiry>
  am i (talking|speaking) (to|with) a (computer|robot|machine|bot|real person)
request: |
  (can|could|would|will) you | (can|could|may) (i|we) | (is|would) it [be] possible | (is|was) (it|that|this)
  [please|just] (send|text|email|mail|give|get) (me|us) | [please] (send|text|email) (a|an|the|my) <receipt> | (i|we) (would like|need|want|will need) (a|an|the) <receipt> | (call|notify|message) me when
  and /(i|we) [would] (want|need|like) to | [and] let me know /when | [please] (make sure|remember) (to|you) (send|text|email|tell)
also: |
  also | too | as well | additionally | after that | afterwards i | while (you are at it|i have you|i am (here|on)) | by the way | another thing | one more (thing|question) | and then i | and i (need|want|would like) [to *] (a|an)
  also [need to|want to|like to] (change|update|cancel|pay|reschedule) my [other] | (one|another [one]|a *|an *) for (my|our) <relative> | (book|schedule|fit in) (my|our) <relative> | (do not|not to) forget [to]
  and (then|after|afterwards|later|next) /[,] (i|we|can|could|please|maybe) | (when|once|after) (that is|you are|you have) (done|finished) | (i|we) [also|still] (have|had|have got) (another|one more|a second|one other|a different|a separate) (question|thing|request|matter|issue) | and (i|we) (have|had|have got) a [quick] question | something else i | separately | on (another|a (different|separate)) note | next /, | plus /i | before i (forget|go)
wish: |
  (i|we) [would|will|do|just|really] [really|just] (want|wanted|need|needed|like|love|go for|go with|take|have (the|a|an|it)|use|choose|pick) | let us | use | using | put | try | search | look* for | find | ship | deliver | mail | set | under | go with
  (it|that|this) is | (they|those|these) are | (my|the|his|her) [last|first|new|phone|email|zip] (name|address|number|email|code|card|account|date|time|amount|doctor) is | make sure | i live | (we are|there are|there will be) /(<figure>|two|three|four|five|six)
remark: |
  i | we | you | he | she | they | because | since | as i | so (i|we|that|it) | there (is|are|was) | something | everyone | hopefully | glad | what a | such a | just what | that way | turns out | been | hope | love (it|that) | can not wait
  (my|our|the|his|her) /* [*] <verb> | (it|that|this) (was|has|had|will|would|should|saves|helps|gives|makes|means|takes|came|arrived|looks|sounds|seems|broke|hurts|keeps|got|just|really|leaves|turned|went)
  (it|that|this) is (a|an|so|such|very|really|quite|pretty|been|about (time|a|an|my)|time|all|my (birthday|anniversary|first|usual|favorite|favourite|day off)|our|urgent|important|broken|damaged|overdue|due|kind|easier|easy|cheap|why|what|when|how|where|getting|going|for (a|an|our|work))
  (i|we) [really] (need|want) (it|this|that|them) (for|done|sorted|out of|off my|badly|soon|urgently) | (i|we) can not wait | (i|we) (do not|would not) want to (miss|be late|forget|lose|get) | (i|we) will not (be late|forget|miss) | i did not (know|realize|realise|expect|think it)
  (i|we) have (checked|thought about it) | see you | (i|we) (have|had) been
  (my|our) <relative> /* | (my|our|the) /* [*] [(does|do|is|are|was|has|have|will|can|did|s)] (not|never) | (my|our|the) /* s | (it|they) (never|does not|will not|has not|did not|can not) | (i|we) keep | nobody | no one | (work|life|things|plans|money) /<verb> | got /(a|the|to|my) | found | moving /(house|away|abroad) | bought | ordered | saves | should have | about time | high time | good riddance | long overdue | what a relief | needs doing | nice to | good to (know|hear|have|get) | happy to
  before (it|they|i forget|the *) | so (it|they|he|she|my|the|there) | otherwise (i|they|it|we) | the sooner | anything to | better (safe|than|late|get|to) | (can|could) not be helped | had enough | (do not|does not|can not) /(need|use|fit|get|go|afford|stand|have) | never /(use*|go|went|watch*|wore|got) | no point
  (money|times|things|life|work|it) /(s|is|are) (tight|hard|tough|busy)
  (i|we) (need|want|like) (that|this) /*
  (that|it|this) is [for] [my|our|the|her|his|their|this month s] <purpose> | (that|she|he) is (my|our) <relative> /, | forgot /(to (pay|cancel|do|change|update)|about|all about|it was) | (i|we) /(forgot|totally forgot) | could use | sorry (for|about|to) /* | too bad | shame | a (shame|pity) | no /(sense|use) *
  that (will|should) (help|save|teach|free|give|make|keep|leave) | (it|that|this) is (cheaper|closer|quicker|faster|simpler|handier|too bad|a shame|late|not like|the (least|last (one|payment)))
  [just] (got|get|getting|been) paid | (do not|would not|did not) want /(y all|you|them|it to|the|a|an|any|to (get|be|lose|risk|fall)) | (it|that) (is|was) for /(his|her|their|the (kids|wedding|trip|holidays|school)) | (it|that) is (my|our) <relative> s (house|place|apartment|flat) | (it|that) is where | (it|that) is been | (have not|has not|did not|never) /(been|gone|used|worn|opened|needed|had) | (no|not enough) (snow|time|room|space|use) | (plenty|enough) (of|in) | (money|funds) (is|are) (there|in) | (off|out of) (my|the) (plate|mind|way|list) | (sold|lost|broke|got|ended up|decided|moved|turned out|ran out|needed|wanted|figured|meant to|keep forgetting) /* *
  (do not|never) like (owing|being|having|to (owe|be|leave)|debt*|late*) | hate /(owing|being|to) | (it|that) is (payday|overdue as it is|less than|about what|more or less what|the (card|one) i (always|usually|normally) use) | keep the (heat|lights|power|water|gas|phone|service|insurance) (on|going|running) | not going to pay itself | (i|we) (want|need|like|would like) to (be|get|stay) (up to date|caught up|current|square|done|rid) | (tell|give) /(the doctor|dr|doctor|him|her|them|everyone) | i hate to [,] but | wish i /(did|could)
  (thanks|thank you) [so much|very much] for /* | sorry [,] (it is|the|my) /* | (that|it) is (my|our) /* , | (it|that|this) (is|was) (right|just) (by|near|next to|around|down|across) | (cheaper|better|easier|less|closer) than | (apologize|apologise|apologies) /(to|for) | (end|ended|wind) up | (it|that|this) was (my|our|a|an|for|just) | (lost|broke|sold|replaced|dropped) (my|our|the) old
  (there (is|was|are)|(i|we) (have|had|have got|got)) no /* | (do not|would not) want [it|them|you|y all|to be|to get] [to] (cut*|shut*|cancel*|disconnect*|suspend*) [me|us|it] off | before (they|you) (cut|shut|turn) (me|us|it) off | (it|that) is (loud|noisy|windy|late|early) [in] here
option: |
  paypal | visa | mastercard | master card | amex | american express | discover | debit | credit | cash | gift card | store credit | apple pay | google pay | venmo | checking | savings | cheque
  black | white | red | blue | green | yellow | grey | gray | pink | purple | brown | silver | gold | navy | beige | medium | large | xl | economy | business class | first class | premium | basic | express | aisle | window
  monthly | weekly | yearly | annual* | overnight | tonight | double | half | partial | installments | instalments | pickup
morning: |
  morning | mornings
afternoon: |
  afternoon | afternoons | evening | evenings | at night

thanks: |
  [many] (thanks|thank you|thankyou|thx|cheers|ta) [so much|very much|a lot|a bunch|a million|again|kindly] [for (that|this|everything|(the|your|all your) (help|patience|time) [today]|helping [me]|checking|confirming|asking|waiting|doing (that|this)|sorting (it|that) [out])]
  [i|much] [really] (appreciate|appreciated) [it|that|your help] | much obliged | thank (god|goodness|heavens)
filler: |
  <hesitation> | well | so | and | then | now | please | pls | plz | kindly | just | like | hey | look | listen | anyway | anyways | honestly | basically | really | very | truly | most | still | already | finally | at last | again | i said /<plain_yes>
  sir | ma'am | madam | miss | mate | man | dear | love /, | buddy | dude | bro | pal | my friend | darling | hon | boss | wow | gosh | god | oh my [god|gosh|goodness] | phew | heck | hell /<plain_yes> | damn | ha | haha* | lol | yo | ugh | alas | sadly | unfortunately | i am afraid [so]
  right (now|away) | straight away | asap | as soon as (possible|you can) | immediately | today /, | quickly | at once | for good | for now | go | ahead | the sooner the better | whenever you (can|are ready|like) | when you (can|are ready) | once and for all
  (actually|sorry|i mean|no) [,] /(<plain_yes> [,] (<as_it_is>|please)|i mean yes) | (actually|sorry|i mean) [,] /<plain_yes> | i (think|believe|reckon|would say) /(that|it|everything|we|you|<plain_yes>)
  if (you (can|could|would|will|please|do not mind|like)|possible|(that|it) is (okay|all right|not too much trouble)) | [whether] or not | no (rush|hurry) | no need to change (it|that) | you know | you see | as i said | like i said | as (discussed|agreed|planned|stated|you said|read)
  nothing (else|more) | no [more|other|further] questions | [that is|that will be|that would be] (all|everything) [for (today|now)|i need*] /<end> | see you [later|then|soon|there] | have a (good|nice|great|lovely) (day|one|evening|weekend|night) | take care /,
  sorry (about|for) (that|the (trouble|hassle|inconvenience|bother|confusion|short notice|noise|wait|delay)) | (any more|anymore) | in full | all of (it|them|that) | the whole (thing|lot|amount) | (the|that|this|same|right|good|new|old) one | first of all | you can | you may | feel free to | i want you to | i would like you to | understood
  (free|can|may|to) cancel /(until|up to|before|anytime|for free) | let us hope
  please /(do you|can you|could you) | as in * | a carry on | my (good man|dear|love) | (sugar|sweetheart|chief|partner|guv|lad|lass|pet|duck|ji|bhai|yaar|y all|folks|guys|friend|young (man|lady)) /, | gee | geez | jeez | lord | goodness | golly | blimey | crikey | shoot | darn | dang | bloody | oh boy | oof | whew | aww* | right away | promptly | pronto | straightaway | tout de suite | for (goodness|god s|heaven s|the last) (sake|time) | for the (second|third) time | one last time | go on and | if you (must|insist|would be so (kind|good)) | completely | entirely | altogether | permanently | outright | quite | each | every (bit|word|detail) | here /, | as (is|usual|always|requested) /, | no (more|less) /, | that way /, | that (fits|works) (into|with|in) my (schedule|plans) | good (luck|day) /,
  within | perfectly | pleas | nicely
  sorry [,] /((the|my) (kids|dog|baby)|i was|that was) | sorry /[,] (<as_it_is>) | same as (always|usual|last time|before)
  (everything else|the rest|all else) (stays|is|remains|can stay) [the same|as is|as it is|fine|good|unchanged] | whatever (you need|it takes|works) | sorry | apologies | excuse me | (that|it) (matches|agrees with|lines up with|tallies with) (my|the|what) [bill|invoice|records|statement|i have] | ouch | yikes | oh well | in one go
  away /, | a (ton|heap|bundle) | heaps | tons | loads | it is what it is | never mind that | these things happen | i (know|am aware) [of (that|it)] /,
  <very>
  to (hear|know) /,
  for me /, | for us /, | (no|zero) (worries|hard feelings) | at (last|your (convenience|earliest convenience)) | (you are|you have been) (a star|great|so helpful|very (kind|helpful)|the best) | bless you | god bless | (quick|one|a quick|just one) (question|thing) /[,] <question> | out of curiosity | btw | say /, | (quick|fast) /, | (is|are) (right|correct|fine) too
  haan | ji | acha | achha | ja
  no (offense|offence) | nothing (personal|against (you|y all) [guys|lot|folks]) | not your fault | (since|back in|last) <month> | (since|last) <weekday> | yesterday | (it|that) is (a shame|a pity) | so we are good | (can not|could not) be helped | maybe (next (year|time)|another time|some other time) /, | nothing (is|s) (missing|off) | [i] hate to (do (it|this)|cancel) | no (harm done|biggie|big deal)
  not (much|a lot of) choice | not like i have a choice | (no|not much) choice | with regret | reluctantly | regretfully
  this time /, | just the /(minimum|usual) | for the (fourth|fifth|hundredth|umpteenth) time
  when (you|they) (get|have) a (chance|minute|moment|second)
ending: |
  (ending|ends|end|finishing|finishes) [in|with|on] /* | [the] one (ending|that ends) [in|with] | last (two|three|four) [digits|numbers] | last digits
from: from | out of | take (it|that) (off|from|out of) /(the|my)
to: to | into | onto | over to
preposition: |
  for | on | at | in | with | by | per
small: |
  the | a | an | it | that | this | those | these | them | my | our | your | me | us | its | their | his | her | s | all | both | everything | of | as | up | out | over | through | off | back | down | there | here | about | or
  is | are | was | be | do | does | have | has | get | got | make | will | would | can | same | new | whole | entire | full | thing | mentioned | said | ending | ends | file | usual | o clock | dr | doctor | mr | mrs | ms
  <particular> | <deal> | account | card | money | funds | balance | item | items | table | room | flight | seat | service | membership | method | address | name | number | size | invoice | dollar* | buck* | euro* | pound* | cent* | percent | people | person | month* | night* | days
  st | nd | rd | th | ones | lot | bit | plus /,
  quid | grand | rupee* | bob | always | %
  fee | fees | deposit | cost | departure | trip | stay | class | session | delivery | product | package | parcel | policy | contract | line | thing | things | stuff | part | idea | place | spot | way | lot | option | version | rest
  procedure | process
  my schedule
  (till|until|through) /<figure> | (till|until) /(noon|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)
  (shut*|cut*) (me|us|it) off
detail: |
  it | that | this | them | time | date | day | amount | price | term
verb_endings: ed ing
former: |
  ((the|my|our|this|these) (old|other|current|previous|original) [one|ones] | the (others|ones i (have|got))) /[*] [*] [*] [*] [*]
new: |
  new /(address|mailing|billing|shipping|delivery|plan|number|phone|email|time|date|appointment|flight|seat|rate|tariff|size)
purpose: |
  rent | landlord | landlady | roommate | flatmate | babysitter | nanny | cleaner | tutor | plumber | neighbor | neighbour | niece | nephew | cousin | aunt | uncle | grandson | granddaughter | gift | present | birthday | wedding | tuition | allowance | share | half
inquiry: |
  [(can|could|would|will) you] [please|also] [please|also] <tell> | (can|could|may) (i|we) [please|also] (know|ask) | (i|we) [also|just|would|will] [also|just] (want|need|like|love|wanted) [to] (know|ask /(if|whether|about|you|what|how|when|where))
  i (wonder|(was|am) [just] (wondering|curious)) | (i am not sure|i do not know|sorry [,]) (what|when|where|how|who) (is|are|much|long|do|to|time|the|it) | (how|what) about (the|their) (<topic>|parking)
  (i|we) [also|just|would|will] [also] (want|need|like) [to (have|get)] (the|their|its|his|her|a|an) <topic> | [the|their] <topic> /(,|?|please|and)
  [please] (check|give [me|us]) (for|with|on|the|their|its) /* | will /* [*] be | (was|were) (the|they|he|she) | (can|could|may) (i|we) (have|get) (their|its|his|her)
  (what|where|how|who|which) (is|are|was|do|does|much|long|many|far|kind|type|time) | (do|does|is|are|will) (they|there)
when: |
  when
no_objection: |
  (no|nope|nah) [,] [no [,]] [no [,]] /<as_it_is>
surprise: |
  oh | ohh* | ah | ahh* | ooh | shoot | darn | dang | damn | yikes
month: |
  january | february | march | april | may | june | july | august | september | october | november | december | christmas | [the] (spring|summer|fall|autumn|winter)
better: |
  better | easier | cheaper | handier | closer | simpler | nicer | quicker | (more (convenient|like it|manageable|practical|doable|affordable|reasonable))
