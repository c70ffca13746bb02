// The journal's codes in plain words. A code that is missing here is shown with spaces for its underscores.

export const ENDINGS = {
  caller_left: "Caller hung up",
  agent_hung_up: "Agent hung up",
  transferred: "Transferred",
  silence: "Caller stayed silent",
  too_long: "Time limit reached",
  attempts_spent: "Identity not proved",
  voicemail: "Reached voicemail",
  unanswered: "Nobody picked up",
  no_caller: "Nobody joined",
  user_initiated: "Closed by its program",
  task_completed: "Task finished",
  participant_disconnected: "Caller disconnected",
  job_shutdown: "Worker shut down",
  job_ended: "Worker stopped early",
  start_failed: "Could not start",
  model_failed: "Model failed",
  handoff_stuck: "Handoff got stuck",
  internal_error: "Fault in Onevoice",
  error: "Error in LiveKit",
  lost: "Its process died",
  given_up: "No worker could go on",
  left_queue: "Hung up in the queue",
  queue_full: "The queue was full",
  waited_too_long: "Waited too long in the queue",
};

// Why a tool call was not run.
export const REFUSALS = {
  needs: "A fact that it needs does not hold",
  held: "Waiting for the caller's yes",
  repeat: "It repeats an earlier call",
  attempts_spent: "The caller has no attempts left",
  answer_owed: "The caller is still owed an answer",
  bad_arguments: "Its arguments are not valid",
  call_ending: "The call is ending",
  with_person: "The call had been given to a person",
  cannot_read_back: "Its read-back lacks a value",
  cut_off: "The model was cut off while asking for it",
  handoff_loop: "Too many handoffs",
  interrupted: "The caller interrupted",
  masked: "It was given a mask in place of a secret",
  no_such_tool: "The agent has no such tool",
  no_turn: "The sound that led to it was not a turn",
  not_prepared: "Its read-back could not be prepared",
  over_limit: "Too many tool calls in one turn",
  write_in_progress: "Another write is still running",
};

// What went wrong, for each kind of repair.
export const FAULTS = {
  answer_before_question: "The model gave a verdict before the question had been heard, so it did not count.",
  answer_cut_off: "The caller was cut off while still answering, so the answer did not count.",
  call_despite_none: "The model called a tool when it had been told to speak.",
  check_raised: "A fact's own check raised an error.",
  earlier_call_missing: "The earlier call could not be read, so this one started afresh.",
  empty_promise: "The model promised something and called no tool.",
  failure_left_out: "The reply did not say that an agreed action had failed.",
  empty_response: "The model's response was empty.",
  false_reply: "The model kept giving a false reply.",
  http_429: "The provider's rate limit was reached.",
  inference_rate_limit_exceeded: "The provider's rate limit was reached.",
  journal_gap: "The journal was away, and some of this call was not stored.",
  next_provider: "The call moved to the fallback provider.",
  notice_unsaid: "The model did not say the notice.",
  notice_value_missing: "The notice lacks a value.",
  protected_value_withheld: "A tool gave a protected value before its gate was open, and that value was withheld.",
  question_left_out: "The reply left out the open question.",
  rate_limit_error: "The provider's rate limit was reached.",
  rate_limit_exceeded: "The provider's rate limit was reached.",
  read_back_value_missing: "A read-back lacks a value.",
  repeat_breaker: "The model kept making the same call, and was stopped.",
  repeat_unsettled: "The model did not say whether a repeated write was meant.",
  reply_out_of_date: "A reply began without the latest result, and was stopped before it played.",
  request_refused: "The provider refused a request.",
  required_words_unsaid: "The reply left out words that must be said.",
  response_cancelled: "The provider cancelled a response.",
  response_failed: "The provider reported that a response failed.",
  response_incomplete: "The provider cut a response short.",
  response_lost: "A response was lost with its connection.",
  response_stalled: "A response stopped coming.",
  runaway: "A response went on for too long, and was stopped.",
  signal_value_missing: "A signal's payload lacks a value.",
  session_expired: "The provider ended the session, so the connection was replaced.",
  socket_dead: "The connection to the model went silent, and was replaced.",
  socket_lost: "The connection to the model dropped.",
  speech_failed: "The reply could not be played.",
  stt_failed: "Speech to text failed.",
  text_only: "The model answered in text, with no speech.",
  tool_timeout: "A tool overran its timeout, and the call went on without it.",
  update_unanswered: "The provider did not accept a change to the session, so the connection was replaced.",
};

// Beside a response's bar. Any other status that is not `completed` reads "failed".
export const STATUSES = { cancelled: "cancelled", incomplete: "cut short", response_stalled: "stalled", socket_lost: "dropped" };

export const FALSEHOODS = {
  claimed_done: "It said that something was done, and it was not.",
  claimed_failed: "It said that something failed, and it went through.",
  claimed_verified: "It said that the caller was verified, and they were not.",
  wrong_figure: "It gave a figure that the call contradicts.",
  spoken_call: "It spoke a tool call in place of making it.",
  own_rule: "It broke one of the agent's own rules.",
};

export const SOUNDS = {
  listening: "The caller made a listening noise.",
  echo: "The agent's own speech came back as an echo.",
  aside: "The caller spoke to someone else.",
  no_words: "The sound had no words.",
};

export const ACTS = {
  listen: "began to listen",
  note: "sent the agent a note",
  take_over: "asked to take over",
  give_back: "gave the call back",
  accept: "accepted the call",
  decline: "declined the call",
};

export const TRANSFERS = {
  transferred: "The caller was put through",
  busy: "The line was busy",
  declined: "They declined the call",
  no_answer: "Nobody picked up",
  voicemail: "A machine picked up",
  bad_number: "The number is not valid",
  no_number: "There was no number to dial",
  caller_left: "The caller hung up meanwhile",
  not_a_phone_call: "Only a phone call can be transferred",
  auth_failed: "The carrier did not accept the trunk's login",
  forbidden: "The carrier does not allow this call",
  bad_host: "The trunk's host was not found",
  carrier_unreachable: "The carrier did not answer",
  carrier_error: "The carrier reported an error",
  media_refused: "The two sides share no codec or encryption",
  unavailable: "The phone service did not answer",
  failed: "The phone service could not do it",
};

export const DELIVERIES = {
  delivered: "Delivered",
  no_frontend: "No page to send it to",
  undelivered: "Did not reach the page",
  not_confirmed: "The page did not confirm it",
  rejected: "The page's handler raised an error",
  too_large: "Too large to send",
  withdrawn: "Withdrawn",
};

// Why some of a line was not stored.
export const WITHHELD = {
  card: "a card number",
  security_code: "a card's security code",
  national_id: "a national id number",
  identity: "an answer to an identity check",
  secret: "a password, or a value that the agent marks as secret",
  keypad: "digits from the keypad",
  undecided: "it may be a secret, which the rest of the call will show",
  never_decided: "it may be a secret, and the call's process died before that was clear",
  doubt: "it may be a secret, and nothing could show that it is not",
  not_stored: "it may be an answer to an identity check, or digits from the keypad",
};

export const DECISIONS = { yes: "Consent given", no: "Consent refused", unclear: "Consent unclear" };
export const GRADES = { correct: "Right answer", wrong: "Wrong answer", unanswered: "No answer" };
