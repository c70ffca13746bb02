# What the router itself says to a caller.
read_back: "To confirm: {text}. Is that correct?"
retry_offer: I couldn't tell whether that went through. Shall I try it again?
confirmed: That's confirmed.
set_aside: I haven't confirmed anything, so just tell me if you want to come back to it.
quiz_correct: That's right.
quiz_try_again: That's not it. Try again.
quiz_wrong: That's not it.
quiz_unanswered: Let's move on.
quiz_passed: You got {score} of {count}, so you have passed.
quiz_not_passed: You got {score} of {count}, so you have not passed this time.
holding: One moment, please.
broken_promise: I'm sorry, I wasn't able to do that. Could you ask me again?
missed_words: Sorry, I missed that. Could you say it again?
resumed: Sorry, I lost you for a moment.
transferring: I'm putting you through now.
transfer_failed: I'm sorry, I couldn't put you through. Is there anything that I can do for you?
please_hold: Please hold while I try to reach someone for you.
not_reached: I'm sorry, nobody could take your call, so you're back with me.
person_left: You're back with me now.
anyone_there: Are you still there?
farewell: Thank you for calling. Goodbye.
farewell_silence: I can't hear you, so I'll end the call now. Goodbye.
farewell_too_long: We've reached the time limit for this call. Please call again if you need more. Goodbye.
farewell_attempts_spent: I'm sorry, I couldn't verify those details, so I have to end the call here. Goodbye.
offer_keypad: You can also press or type 1 for yes, or 2 for no.
repeat_offer: I have already done that once. Shall I do it again?
still_working: I'm still working on that.
truth_not_done: I'm sorry, that has not been done.
truth_failed: I'm sorry, that did not go through.
truth_unknown: I couldn't tell whether that went through.
truth_running: That is still in progress.
truth_held: That has not been done yet.
truth_done: That has gone through.
truth_only_one: One thing has gone through. Nothing else has been done.
truth_part_done: Part of that has gone through.
truth_part_not_done: Part of that has not been done.
truth_part_unknown: I couldn't tell whether part of that went through.
truth_part_running: Part of that is still in progress.
truth_not_verified: I have not been able to verify your details.
truth_figure: The figure that I have is {figure}.
not_recorded: This call is not being recorded any more.
truth_no_figure: I'm sorry, I can't give you that figure.
truth_own_rule: I'm sorry, I can't help with that.
# Each of these is the transcript of a recording with its name, such as apology.wav.
apology: I'm sorry, we're having a technical problem and I can't continue this call. Please call again later. Goodbye.
please_wait: Sorry for the wait. Please stay on the line.
queued: All our lines are busy. Please stay on the line, and we will answer your call in turn.
turned_away: We're sorry, we can't take your call right now. Please call again later. Goodbye.
# To the person who is rung for a warm transfer. The last two must hold no word for yes or no.
briefing_opening: This is the automated assistant, with a caller on hold for you.
briefing_reason: "Reason: {text}."
briefing_last_words: "The caller said: {text}."
briefing_facts: "Established: {text}."
briefing_done: "Done so far: {text}."
briefing_unsure: "Outcome unknown: {text}."
briefing_unverified: The caller has not been verified.
briefing_keys: Press 1 to take the call or 2 to decline, or just tell me.
briefing_question: Will you take the call?
