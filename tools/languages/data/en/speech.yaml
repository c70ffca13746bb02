# What an utterance does. docs/languages.md explains each list. Those of answers.yaml can be named here.

# Words that show a turn to be in this language.
common: |
  the | and | you | your | that | this | it | is | are | be | have | has | not | i | my | we | to | of | for | with | from | at | on | in | a | an | me | do | does | did | am | was
  what | when | where | which | who | why | how | can | could | would | will | should | there | they | she | he | but | if | or | about | any | some | just | like | want | need
  make | change | cancel | book | get | know | speak | english | please | thanks | thank | hello | hi | good | morning | afternoon | appointment | order | help | today | tomorrow
  next | week | time | name | don | yes | yeah | right | sorry | sure | much | calling | monday | tuesday | wednesday | thursday | friday | open | hours | sounds | works | fine

# The caller.
listening: |
  i see | i understand | understood | take your time | no rush | no hurry | i will wait | i am here | ha | haha* | ahem | wow | that is all [i need] | well | so | and | then | now | please | sir | ma'am
asks_to_wait: |
  (can|could|would|will) you [please|just] (hold [on]|wait|hang on|give me|bear with me) [for] [<moment>] | (i need|i will be|it will take me) <moment> | hold | (do not|please do not) hang up | stay on the line
  (let me|while i|i (need|have|have got) to|i am going to|i will) [just|quickly] [go [and]] (find|get|grab|fetch|look for|dig out|look up|pull up|check|ask) (my|the|a|it|that) [*] [*] [*]
  i am [just|still] (looking|checking|getting it|thinking) [for (it|(my|the) * [*])] | [there is] (someone|somebody) [is] at the door | i (have|am getting) another call | i (am going to|will|need to) put you on hold | it is in (my|the) * [*]
hold_announcement: |
  your call is [very] important | [please] continue to hold | (your call|you) will be (answered|connected|transferred) | you are (caller number|number * in|next in)
  (placed|put|putting|placing) (you|your call|this call) on hold | (you are|you have been placed) on hold | (all [of] our|the next available) (agent*|representative*|operator*|lines|advis*) | please (hold|stay on the line|remain on the line) (while|and|for) | thank you for (holding|your patience) /, (we|your|please|someone|an)
vocative: |
  , (honey|hon|sweetie|sweetheart|babe|baby|darling|kids|boys|girls|children|mom|mum|mommy|dad|daddy|grandma|grandpa) /(, *|put|stop|be|get|go|come|can|could|do|turn|leave|give|sit|i am|not|where|please)
aside: |
  not you | (was|am) (talking|speaking) to (my|the|someone) | (i am|mommy is|daddy is|mom is|dad is) on (the phone|a call) /, | be quiet | quiet down | keep it down | shh* | shush | hush
  put (that|it) (down|back|away) /, | get (down|off) (from there|the (couch|sofa|table|bed|counter)|of there) | do not touch (that|it) | (stop|quit) (hitting|fighting|barking|yelling|screaming|jumping) | leave (your (brother|sister)|the (dog|cat)) alone
  (turn|switch) (that|the (tv|music|radio|volume)) (down|off) /, | (get|answer|close|shut) the door | go to (your room|bed) | (good|bad) (boy|girl|dog) /, | dinner is ready | go [and] play
addresses: |
  (i|we) (would like|want|wanted|need) (to|a|an|my|some|help) | i (am|was) (calling|wondering|looking for|trying to) | i have a (question|problem) | (can|could|would|will) you | (can|could|may) (i|we) | do you (have|know|take|accept|offer|do|sell|deliver)
  (what|when|where|how much) (is|are|was|were) (my|your|the (price|cost|total|balance|fee|address)) | what time (do you|are you|is my) | how (do|can) i | are you open | is there (a|an|any) | tell me | my (account|order|appointment|booking|reservation|balance|bill) | please (book|cancel|change|check|send)
# What transcribers write for noise or music.
invented: |
  [thank you|thanks] [so much|very much|all|guys] for (watching|listening) [(this|my|the) video] | [please] [like and] subscribe [to (my|our|the) channel] | [do not|don't] forget to [like and] subscribe | [i will|i'll] see you [all|guys] in the next (video|one)
  (subtitles|captions|captioning|transcribed|transcription|subs) [provided|made] by [*] [*] [*] [*] [*] [*] [*] [*] [, (org|com|ai) [community]] | [upbeat|soft|background] music [playing] | applause | silence | blank audio | you /,

# The agent.
acknowledgement: |
  <thanks> [for (waiting|holding|confirming|that|asking|your patience|letting me know)] | <hesitation>
  sure thing | of course | all right | got it | no problem | not a problem | no worries | very well | sounds good | will do | (good|great) question | i understand | i see
  [i am|i would be] (happy|glad) to [help] [with that] | i can [certainly|definitely] (help [you] [with that]|do that) [for you] | (sorry|apologies) [(about|for) (that|the wait|the delay)]
  sure | okay | right | great | perfect | certainly | absolutely | understood | excellent | wonderful | well | so | and | now | then | please | first
short_time: "[just] (a|one|a few|a couple of) [quick|brief|more] (moment|moments|second|seconds|sec|secs|minute|minutes|bit)"
holding: |
  [give me|allow me|wait|(this|it|that) (will|may|might|should) [only|just] take|i will [just] be] <short_time>
  (hold on|hang on|hang tight|hold tight|sit tight|bear with me|stand by|stay on the line|hold [the line]|wait) [[for] <short_time>]
  (this|it|that) (will|should) not take long | i will be right (back|with you) | [i am] [still] (on it|working on (it|that)) | almost (there|done) | right away | let (me|us) see /,
work: |
  check | double check | look | (take|have) a [quick] look | see /(if|what|whether|about|when) | find | search | pull | bring up | fetch | get | grab | retrieve | verify | confirm | review
  book | reserve | schedule | reschedule | cancel | update | change | process | submit | run | calculate | work | figure | set | make | put | place | add | remove | send | transfer | connect
  do | take care | handle | try | save | record | access | open | start | sort | arrange | apply | file | create | finalise | finalize | complete | proceed | move | lock | go ahead
working: |
  checking | looking | searching | pulling | fetching | getting | retrieving | verifying | confirming | booking | scheduling | canceling | cancelling | updating | processing | submitting
  running | calculating | transferring | connecting | sending | finding
softly: just | quickly | now | first | also | go ahead and | go and | need to | have to | try to | be happy to | gladly
about_to: (let me|let us|allow me to|while i|i will|i am going to|i need to) [<softly>] [<softly>]
promise: |
  <about_to> <work> | i can [<softly>] (check|look|find out|pull) | i am [<softly>] <working>
  [just|still|now] <working> /(that|it|this|now|for|up|into|on|your|the|you|,)
not_now: |
  tomorrow | later | next time | (in|within) (the next|* [business] (hour|hours|day|days|week|weeks)) | once | as soon as | whenever | after (you|we|the call|this call)
  (a|an) (reminder|email|text|letter) | (if|when) you | by (email|post|mail|text) | [<about_to>] (make sure|do my best|get back)
states: is | are | was | show | shows | says | comes to | looks like | you have | i found | costs
embeds: if | whether | what | when | where | which | how | while | that /(the|your) | if you (are eligible|qualify|have any (appointments|bookings))
asks: |
  (can|could|would|may) (you|i) | (tell|give) me | let me know | please (say|provide|confirm|spell) | i will need your
  [<about_to>] (get|take|grab|have) your [full] (name|date of birth|phone number|email)
neutral: for tomorrow | <weekday> , /(the|* <figure>) | <figure> [st|nd|rd|th] , /(<figure>|at)
lookup: check* | look* | see | find* | search* | pull* | fetch* | moment* | sec* | minute* | hold* | hang | bear | wait*

# Either.
farewell: |
  goodbye | good bye | bye | farewell | good night | take care | safe travels | all the best | talk soon
  (have|enjoy) (a|an|your|the) [*] [*] [*] [*] (day|evening|night|weekend|afternoon|morning|one|trip|week) /(,|now|and|good|goodbye|bye)
  (see|talk to|speak to|speak with) you (soon|then|later|next time|tomorrow|on *)
sign_off: |
  (thank you|thanks) for (calling|your call|your time) [*] [*] [*] [*]
  [thanks|thank you] [,] (you too|same to you|you as well|and you) | cheers
not_farewell: |
  say (goodbye|good bye|bye|farewell|good night) | take care (of|not|to|when)
  (no|not|never) [say|saying] (bye|goodbye) | before (you|we) say (bye|goodbye)
