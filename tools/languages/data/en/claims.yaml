# The words by which a reply says that something was done. docs/truth.md explains how they are used.
# Each value is a regular expression for whole words in lower case. A line break may follow any `|`.
# `{name}` stands for another value of this file, and brackets only group.

# For each kind of action: the `verb` that asks for it or names a tool, its `noun`, and its `participle`.
# A language with a one-word past in the first person gives that as `past`.
actions:
  book:
    verb: |-
      book|reserve|schedule|{not_a_noun}order(?! (#|id|number|[a-z]?\d{4}))|buy|purchase|rent|hire|register|enrol+|
      subscribe|sign (me )?up|check ?out
    noun: bookings?|reservations?|orders?|purchases?|registration|enrol+ment
    participle: |-
      booked|reserved|scheduled|ordered|bought|purchased|rented|hired|registered|enrolled|subscribed|
      signed (you )?up|(?<=you )down(?= for)
  pay:
    verb: pay|charge|debit|deposit|withdraw|donate|settle
    noun: payments?|transactions?|deposit|withdrawal|donation
    participle: paid|charged|debited|deposited|withdrawn|donated|settled|(received|taken|collected)(?= \w+ payment)
  refund:
    verb: refund|reimburse
    noun: refunds?|reimbursement
    participle: refunded|reimbursed|credited
  transfer:
    verb: transfer|wire
    noun: transfers?
    participle: transferred|wired
  send:
    verb: send|resend|{not_a_noun}(e-?mail|text|mail)(?! (is|address)|:)|notify|forward|dispatch|sms|^share(?= )
    participle: sent|resent|e-?mailed|texted|mailed|notified|forwarded|dispatched|(?<=been )shared
  cancel:
    verb: cancel|void|terminate|unsubscribe
    noun: cancell?ation
    participle: cancell?ed|voided|terminated|unsubscribed|called off
  remove:
    verb: remove|delete|block|freeze|lock|suspend|deactivate|disable|close|stop|clear
    noun: removal
    participle: |-
      removed|deleted|blocked|frozen|locked(?! in)|suspended|deactivated|disabled|taken off|
      ((?<=been )|(?<=ve )|(?<=\bi )|(?<=account is now ))(closed|stopped|cleared)(?! (for|since|until|on|at|\w+ing))
  change:
    verb: |-
      change|update|modify|edit|move|rebook|reschedule|switch|swap|upgrade|downgrade|exchange|replace|reset|
      adjust|extend|renew|amend|^return(?= )(?! (flight|trip|ticket|date|on))
    noun: |-
      changes?|updates?|upgrade|downgrade|exchange|modification|rebooking|renewal|return(?= (request|has))
    participle: |-
      changed|updated|modified|moved|rebooked|rescheduled|switched|swapped|upgraded|downgraded|
      exchanged|replaced|reset|adjusted|extended|renewed|amended
  add:
    verb: add|assign|issue|apply|activate|enable|unlock|save|record|log
    participle: added|assigned|issued|applied|activated|enabled|unlocked|saved|recorded|logged
  note:
    verb: note|jot
    participle: (?<=ve )(noted|made a note)
  verify:
    verb: verify|authenticate|identify|validate
    noun: identity|verification|authentication|security check
    participle: verified|authenticated|validated
  # Words that fit any action. The noun beside them says which.
  any:
    verb: make|create|submit|place|set|process|file|start|play|open|arrange|put|request|finali[sz]e|complete
    participle: |-
      confirmed|done|completed?|processed|made|initiated|submitted|placed|set ?up|set|created|filed|
      started|arranged|finali[sz]ed|approved|accepted|secured|locked in|taken care of|sorted|executed|
      put (\w+ ){0,2}through|fixed(?= for)|got(?= (the|your) )|requested|begun|launched|turned o(n|ff)|
      (?<=been )called|(?<=ve )called|successful|a success|^success|playing|starting(?= now|\W*$)|
      (?<=payment )received|(?<=been )(received|posted|taken)

# Before a verb that is also a noun: "my order" and "my email" ask for nothing.
not_a_noun: (?<!my )(?<!your )(?<!the )(?<!this )(?<!that )(?<!an )(?<!by )(?<!recent )(?<!other )(?<!pending )

# Verbs in the name of a tool that changes nothing.
looks_up: |-
  get|find|search|list|look|lookup|check(?! ?out| ?in)|fetch|read|show|view|query|retrieve|calculate|
  describe|browse

adverb: |-
  now|just|also|already|all|both|successfully|officially|fully|indeed|definitely|then|actually|since|still|
  currently|originally|previously|gone ahead and|went ahead and
# What stands just before a participle: the speaker did it, it happened, or it is so.
by_speaker: |-
  (i|(i|we)('ve| have| had))( {adverb})*( got (\w+ ){1,3}?(all )?| )|you('ve| have)? successfully |
  ^got (it|that|you)( all)? |(i|we) have you( all)?\s
happened: (has|have|\w+'s|\w+'ve)( {adverb})* been( {adverb})* |(?<!you )(has|have)( {adverb})*\s
is_so: (we|is|are|was|were|\w+'s|\w+'re)( {adverb})*\s
# A further thing that the speaker did: "I booked it and sent a receipt".
and_also: ^({adverb} )*
# What may follow a participle that has no verb, as in "Booking confirmed for Friday".
after_headline: $|successfully|for|and|under|with
# Phrases that need no participle.
went_through: (went|gone) through|succeeded|(was|were)( {adverb})? able to|managed to
all_set: (you('re| are)|we('re| are)|(that|it|everything)('s| is)|^)( now)? ?(all set|good to go)(?! to (?!go))
under_way: |-
  (is|are|\w+'s)( now)? (on (its|the|their) way|(all )?yours)|
  you('re| are) now(?= on | in )|you( now)? have(?= an? (reservation|booking))
# A wish that takes for granted that the caller got what they agreed to.
enjoy: have (a blast|fun)|enjoy(?! (the rest|(your|the) (day|evening|night|morning|afternoon|week)))
failed: |-
  (couldn't|could not|(wasn't|weren't|was not|were not) able to|unable to|failed to)( be)?|
  (didn't|did not|hasn't|has not) (go|gone) through|failed|unsuccessful|(wasn't|was not|not) successful|
  (was|were|been|got) (declined|rejected|denied|refused)
# In a tool's answer.
trouble: |-
  error|fail\w*|declined|denied|rejected|refused|unable|cannot|can't|couldn't|could not|invalid|
  unavailable|not available|insufficient|sorry|sold out|fully booked|out of stock|no (\w+ ){1,2}(available|left)

# What makes a clause no claim, when it stands before the participle.
negation: not|\w+n't|never|no(?! problem| worries)|nothing|none|neither|nor|cannot|without|unable|yet to
not_yet: |-
  will|\w+'ll|would|\w+'d|shall|should|can|could|may (be|have|not|need)|might|must|going to|gonna|about to|needs?|wants?|
  like to|to (be|get|have)|being|almost|nearly|let me|let's|please
reported: |-
  whether|(make|making|be) sure|ensure|(check|confirm|verify|see)(ing)? (that|if)|you (said|say|mentioned)|
  (sorry|understand|hear) (to hear )?(that|your)|say|tell (them|him|her|the \w+)|think|thought|assum\w+|suppos\w+|imagine|which|(?<=s )that(?= are| were| have)|who|why|some(one|body)|another|
  means?|typically|usually|normally|generally
# Before or after it.
condition: |-
  while|say yes|once|if(?! you (need|have any)| there('s| is) anything)|when|whenever|after|before|until|unless|
  as soon as|provided|as long as|in case|upon|pending|subject to
# After it.
not_an_action: |-
  that (the|your|you|there|it|this)|an? (mistake|error|note|typo|search)|sure|clear|with you|
  (the|my|a) (search|review|check|calculation)|to (depart|arrive|leave|land|start|begin|end|expire|be|take)|
  of|out|aside|by (another|some(one|body))|by ((a|an|the|our) )?\w+ in \d{4}|up( to)?(?= \w+ \W?\d)|them up|those up|it up
habit: within|every|each|automatically|monthly|weekly|daily|annually|at the (time|end|start)|on arrival|per|only
tag_question: right|correct|is that (right|correct)|(isn't|wasn't|hasn't) it|yes|no
opens_question: ^(is|are|was|were|has|have|did|do|does|would|what|which|when|how|why)

just_now: now|just|successfully|successful|success
# One more of what was done before, as the caller asks for it and as the agent reports it.
another: (another|(a|the|your) (second|third)|one more|an (extra|additional))(?! (question|thing|moment))|same again|(need|want|it) two
from_before: |-
  already|still|currently|originally|previously|earlier|remains?|fully|last|previous|(?<=was )(made|placed|created|purchased) on|
  yesterday|ago|sorry|unfortunately|afraid|shows?|i (can )?see
personal: your?|(that|this|it|they)(?='| is| was| has| went| are| were| have)|everything|both
# What is sent as a message, as opposed to money or goods.
message: e-?mail|text|message|sms|confirmation|receipt|link|code|letter|copy|reminder|details

joins_clauses: |-
  (?<!ahead )and|but|so|because|though|although|however|
  (i can|(happy|glad|pleased) to) (confirm|say|report|tell you|let you know)( that)?|please note( that)?
preposition: to|for|from|on|at|in|with|of|under|into|by|as|onto
small_words: |-
  a|an|the|i|we|you|your|my|our|me|us|it|its|that|this|these|those|they|them|their|is|are|was|were|be|been|
  has|have|had|do|does|did|ve|re|ll|s|d|m|t|and|or|but|so|not|no|yes|ok|okay|please|thanks?|great|good|sure|new|one|
  would|like|want|can|could|will|shall|there|here|what|which|how|any|some|everything|given|requested|user|
  correct|right|confirm|perfect|alright|{adverb}|{preposition}|{from_before}
abbreviation: mr|mrs|ms|dr|st|no|vs|approx|[ap]\.m|e\.g|i\.e|jan|feb|aug|sept?|oct|nov|dec

# The turn before: the agent proposes, and the caller answers or asks.
proposes: |-
  (shall|should|may|can) i|(would|do) you (like|want|wish)|want me to|(please|you|to|just|kindly) confirm|
  confirm(ing)?:|confirming|(is|are) (that|this|it|these|those|everything)( \w+)? (correct|right|ok|okay)|
  (correct|right|ok|okay)(?=\?)|(please|kindly) ensure|proceed|go ahead|you (want|would like|wish)|you'd like
agrees: |-
  yes|yeah|yep|yup|sure|ok|okay|correct|right|exactly|perfect|great|fine|good|please do|go ahead|do it|
  confirm(ed)?|approve|agree|works|proceed|indeed|absolutely|that's it|that is it
declines: |-
  ^(no|nope|nah)|not (now|yet|right now|today|at)|never ?mind|that('s| is| will be|'ll be) (all|it for)|nothing else|
  (good)?bye|maybe later
asks_about_past: did|have you|has|was|were|already|is (it|my|that|the)|what|when|where|how much|don't|do not

# Figures. Each name is a word for an amount in a tool's answer, with the ways to say it.
amounts:
  price: prices?|costs?|fares?|rates?|rent
  fee: fees?|charges?|premium
  total: total|subtotal|comes to
  balance: balance
  due: due|owes?|owed|owing
  payment: payments?|paid|pay
  refund: refund|credit
  amount: amount|value|deposit|tax|limit|usd|eur|gbp|cents
# Words in the key of a number that is no amount, of a count of things, and of a percentage.
not_an_amount: numbers?|num|no|id|count|quantity|qty|available|stock|duration|minutes|hours|offset|year|zip|code|phone|rating
quantity: quantity|qty|count
percentage: percent\w*|pct|apr|apy|interest rate
roughly: about|around|roughly|approximately|nearly|almost|close to|or so|some
bound: over|under|less than|more than|up to|at least|at most|between|below|above|before|after|within|as (low|little) as
general_talk: usually|typically|generally|normally|often|average|for example|for instance|say|suppose|imagine
offers: can|could|would|how about|what about|if|recommend|suggest
# Just before an amount: "the fare minus the fee, so".
worked_out: |-
  (minus|plus|less (the|a|your)|after (deducting|subtracting|adding)) [^\d,]+,? (so|that's|that is|comes to|leaves( you)?|leaving( you)?)\s
computed: |-
  total\w*|altogether|in all|combined|together|sum|plus|minus|difference|remain\w*|left|leaves?|extra|
  additional|more|less|cheaper|higher|lower|sav(e|es|ing|ings)|refund\w*|each|both|half|split|after|comes? to|brings?|
  including|interest|tax|tip|discount|off|following|new balance|net|short|back|(would|'d) be|(over|for|in) (a|the) year
# Before a day or time that is on offer.
available: i have|we have|there('s| is| are)|available|free at
relative_day: next|last|coming|weekend|end of
time_zone: your time|local time|eastern|central|mountain|pacific|utc|gmt|[ecmp][sd]?t
reference: reference|confirmation|code|id|number
