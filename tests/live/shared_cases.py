"""Which of the cases that the model families share run on GPT-Live and Gemini Live."""

from fnmatch import fnmatch

LIVE = ("gpt-live",)
ALWAYS = ("test_cases.py",)  # the other files run with --live-families

# Those that cannot, by the start of their names. Each group is a difference that docs/models.md states.
NO_DRAFTS = (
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
LEFT_OUT = {
    "gpt-live": (
        *NO_DRAFTS,
        *NO_WORDS_BESIDE_A_CALL,
        *TALKS_ON,
        *STOPS_FOR_THE_CALLER,
        *HEARS_ONLY_WORDS,
        *TIMED_TRANSCRIPT,
    ),
}


def applies(test):
    """`test` is a name with its parameters, of which the family is the first."""
    left_out = (name for family, names in LEFT_OUT.items() if f"[{family}" in test for name in names)
    return not any(fnmatch(test, f"{name}*") for name in left_out)
