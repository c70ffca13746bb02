# How a caller declines to be recorded. docs/recording.md explains each list.

declines: |
  (do not|never|better not|rather not|prefer not to|must not|may not|should not|can not|not (allowed|permitted) to) [you] [ever|be] <verb> /(,|?|<what>)
  (stop|quit|end|cancel|pause|disable|kill|cut|delete|erase|(turn|switch|shut) off|(opt|opting|opted) out of|without|skip) [*] [*] <noun>
  (turn|switch|shut|keep|leave) [*] [*] <noun> off | <noun> (off|stopped|turned off|switched off|deleted|disabled|to stop) | off the (record|tape)
  no [more] (recording|recordings|taping) /(,|please|thank*|of|for|on)
  (not|never) (want|wish|like|consent*|agree*|accept*|allow*|authori*|permit*|give|gave|comfortable|okay|happy|fine|keen|appreciate|need) [*] [*] [*] [*] [*] [*] <any>
  (refuse|decline|object|withdraw|revoke|against|uncomfortable|hate|no (consent|permission|right)|not have [my|any|the] (consent|permission|right)) [*] [*] [*] [*] [*] [*] <any>
  (rather|prefer|wish|ask|request|like|want|possible|sure) [*] [*] [*] [*] not [to] [*] [*] [*] <any>
  (can|could|would|will) (you|we|i|this|it) [*] [*] not [*] [*] [*] <any> | (should|must|may|to) not be (recorded|taped) | not to be (recorded|taped) | unrecorded
objects: |
  i do not (consent|agree|accept) /(,|to (that|this|it)|that|with (that|this)) | i (object|decline|refuse|opt out) /(,|to (that|this|it)) | (want|like) to opt out /,
accepts: |
  (not|never) (mind|care|object|refuse|decline|against) [<small>] [<small>] [<small>] [<small>] [<small>] [<small>] <any> | (do not|no need to|not (have|need) to) (stop|end|pause|delete|erase|turn off|switch off) [*] [*] <noun>

verb: record | tape
what: me | this | us | it | that | my | our | the (call|conversation|rest|phone) | any* | what | please | calls
noun: recording | recordings | recorder | taping | (being|getting) (recorded|taped)
any: my voice [to be] (kept|stored|saved) | recorded | recording | recordings | taped | taping | <verb> /(me|this|us|it|my (voice|call*)|our|the (call|conversation)) | (you|to|not) <verb> /(,|?)
small: to | about | if | that | with | at all | you | it | this | the | me | my | a | call | conversation | is | are | being | be | gets
