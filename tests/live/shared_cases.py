"""Which of the cases that the model families share run on GPT-Live and Gemini Live."""

from fnmatch import fnmatch

LIVE = ("gpt-live", "gemini")
ALWAYS = ("test_cases.py",)  # the other files run with --live-families
ALWAYS_IN_A_ROOM = ("[gpt-live-loan]", "[gemini-clinic]")

# Those that cannot, by the start of their names. Each group is a difference that docs/models.md states.
NO_DRAFTS = (
    "test_nothing_is_drafted_while_the_limit_is_near",
    "test_the_quizs_next_line_is_drafted_early",
    "test_a_drafted_reply_is_played",
    "test_a_draft_that_the_outcome",
    "test_a_call_made_by_a_draft",
)
NO_WORDS_BESIDE_A_CALL = (
    "test_a_tool_that_wants_no_reply_gets_none",
    "test_waiting_for_playout_waits_out_the_preamble",
    "test_the_new_agent_speaks_though_the_old_one",
    "test_only_the_first_holding_phrase",
    "test_bookkeeping_is_silent_after_an_answer",
    "test_a_farewell_is_finished_after",
    "test_a_caller_can_stop_the_goodbye_once",
)
TALKS_ON = ("test_a_real_interruption_stops*-2]",)  # it needs two stops for nothing
STOPS_FOR_THE_CALLER = ("test_the_notice_plays_over_a_caller_who_never_stops",)
HEARS_ONLY_WORDS = ("test_hold_music_gets_no_replies", "test_a_queued_write_waits_for_the_words*-False-")
# test_gpt_live.py has these for a transcript with times, which costs a true reply its first word's delay.
TIMED_TRANSCRIPT = ("test_a_write_that_is_held_or_refused*-1.5", "test_a_true_reply_plays_whole")
NO_TOOL_CHOICE = ("test_a_model_that_answers_each_result_with", "test_a_model_that_was_set_to_require_tools")
NOT_IN_THE_PROTOCOL = (  # failed, endless and text-only responses, broken arguments, and a cached prefix
    "test_a_response_that_gives_the_caller_nothing",
    "test_a_runaway_reply",
    "test_a_response_that_stalls",
    "test_a_spent_quota",
    "test_a_call_that_was_cut_off",
    "test_invented_tools_and_bad_arguments",
    "test_long_calls_keep_their_prefix",
)
ANSWERS_ANY_SOUND = ("test_hold_music_gets_no_replies", "test_music_after_a_read_back")
UNMARKED_TRANSCRIPT = (
    "test_a_pause_in_a_row_of_digits*-1.5",
)  # it comes in the next turn, and is taken for that
KEEPS_THE_GREETING = ("test_the_notice_is_heard_in_full",)  # it answers before that note can be taken back
COUNTS_RESPONSES = ("test_a_caller_who_pauses_after_yes", "test_a_hung_read_gets_one")  # see test_gemini.py
# The protocol closes the socket, names no wait and loses a transcript that is still to come. test_gemini.py
# has these as far as they hold.
CLOSES_AT_A_RATE_LIMIT = (
    "test_the_call_waits_as_long_as_it_is_asked_to",
    "test_a_caller_who_speaks_during_the_wait",
    "test_a_fallback_takes_over_from_a_long_wait",
    "test_a_wait_that_nobody_would_sit_through",
)
# The voice stops by itself for a request, so the notice is said again. test_gpt_live.py has that.
STOPS_THE_NOTICE = ("test_the_notice_is_heard_in_full*-Look it up-",)
# Nothing signals speech before its first word, so a reply is asked for that a script of steps does not have.
# test_gpt_live.py has it with a model that answers any request.
NOTICES_SPEECH_LATE = ("test_a_code_in_four_pieces",)
LEFT_OUT = {
    "gemini": (
        *NO_DRAFTS,
        *NO_TOOL_CHOICE,
        *NOT_IN_THE_PROTOCOL,
        *ANSWERS_ANY_SOUND,
        *UNMARKED_TRANSCRIPT,
        *KEEPS_THE_GREETING,
        *COUNTS_RESPONSES,
        *CLOSES_AT_A_RATE_LIMIT,
        *STOPS_FOR_THE_CALLER,
    ),
    "gpt-live": (
        *NO_DRAFTS,
        *NO_WORDS_BESIDE_A_CALL,
        *TALKS_ON,
        *STOPS_FOR_THE_CALLER,
        *HEARS_ONLY_WORDS,
        *TIMED_TRANSCRIPT,
        *STOPS_THE_NOTICE,
        *NOTICES_SPEECH_LATE,
    ),
}


def applies(test, everything):
    """`test` is a name with its parameters, of which the family is the first."""
    if test.startswith("test_a_call_in_a_room"):
        return everything or test.endswith(ALWAYS_IN_A_ROOM)
    left_out = (name for family, names in LEFT_OUT.items() if f"[{family}" in test for name in names)
    return not any(fnmatch(test, f"{name}*") for name in left_out)
