"""Which of the cases that the model families share run on GPT-Live and Gemini Live."""

from dataclasses import dataclass
from fnmatch import fnmatch

LIVE = ("gpt-live", "gemini")
ALWAYS = ("test_cases.py",)  # the other files run with --live-families
ALWAYS_IN_A_ROOM = ("[gpt-live-loan]", "[gemini-clinic]")


@dataclass(frozen=True)
class Gap:
    """Shared cases that do not pass, by the start of their names. With --live-families they must fail."""

    families: tuple[str, ...]
    cases: tuple[str, ...]
    row: str = ""  # of the table in docs/models.md, if the product differs
    words: str = ""  # with which that row says so
    instead: tuple[str, ...] = ()  # the family's own tests, if it is the case's script that does not fit


GPT_LIVE, GEMINI = LIVE[:1], LIVE[1:]
GAPS = (
    Gap(
        LIVE,
        (
            "test_nothing_is_drafted_while_the_limit_is_near",
            "test_the_quizs_next_line_is_drafted_early",
            "test_a_drafted_reply_is_played",
            "test_a_draft_that_the_outcome",
            "test_a_call_made_by_a_draft",
        ),
        row="Drafts",
        words="None",
    ),
    Gap(LIVE, ("test_the_notice_plays_over_a_caller_who_never_stops",), "G6", "notice stops for the caller"),
    Gap(GPT_LIVE, ("test_the_notice_is_heard_in_full*-Look it up-",), "G6", "is said again"),
    Gap(
        GPT_LIVE,
        (
            "test_a_tool_that_wants_no_reply_gets_none",
            "test_waiting_for_playout_waits_out_the_preamble",
            "test_the_new_agent_speaks_though_the_old_one",
            "test_only_the_first_holding_phrase",
            "test_bookkeeping_is_silent_after_an_answer",
            "test_a_farewell_is_finished_after",
        ),
        row="G2",
        words="words beside a tool call",
    ),
    Gap(GPT_LIVE, ("test_hold_music_gets_no_replies",), "G4", "hold music counts as silence"),
    Gap(GPT_LIVE, ("test_a_queued_write_waits_for_the_words*-False-",), "G1", "does not hold a queued write"),
    Gap(  # it needs two stops for nothing, and this voice talks on
        GPT_LIVE,
        ("test_a_real_interruption_stops*-2]",),
        instead=("test_the_voice_talks_on_over_a_listening_noise",),
    ),
    Gap(  # its voice has no times for its words
        GPT_LIVE,
        ("test_a_write_that_is_held_or_refused*-1.5",),
        instead=("test_a_figure_that_the_voice_changes", "test_a_read_back_is_played_whole"),
    ),
    Gap(  # nothing signals speech before its first word, so a reply is asked for that the script lacks
        GPT_LIVE, ("test_a_code_in_four_pieces",), instead=("test_a_code_in_pieces_spends_no_attempt",)
    ),
    Gap(
        GEMINI,
        ("test_a_model_that_answers_each_result_with", "test_a_model_that_was_set_to_require_tools"),
        row="G4",
        words="refused but not prevented",
        instead=("test_a_model_that_goes_on_calling",),
    ),
    Gap(GEMINI, ("test_hold_music_gets_no_replies", "test_music_after_a_read_back"), "G4", "each noise"),
    Gap(
        GEMINI,
        (
            "test_the_call_waits_as_long_as_it_is_asked_to",
            "test_a_caller_who_speaks_during_the_wait",
            "test_a_fallback_takes_over_from_a_long_wait",
            "test_a_wait_that_nobody_would_sit_through",
            "test_a_spent_quota",
        ),
        row="G10",
        words="A rate limit closes the socket",
        instead=("test_speech_during_a_rate_limit", "test_a_fallback_gets_a_turn", "test_a_rate_limit_that"),
    ),
    Gap(  # the protocol has no error codes, start of a response, broken arguments or usage by response
        GEMINI,
        (
            "test_a_response_that_gives_the_caller_nothing*-bad[01]-",
            "test_a_response_that_stalls",
            "test_a_call_that_was_cut_off",
            "test_invented_tools_and_bad_arguments",
            "test_long_calls_keep_their_prefix",
        ),
        instead=("test_a_reply_that_is_rejected_or_never_comes", "test_an_invented_tool"),
    ),
    Gap(  # they count responses and outputs
        GEMINI,
        ("test_a_caller_who_pauses_after_yes", "test_a_hung_read_gets_one"),
        instead=("test_a_caller_who_goes_on_after_a_yes", "test_a_slow_tool_gets_a_holding_phrase"),
    ),
)


def is_gap(test):
    """`test` is a name with its parameters, of which the family is the first."""
    cases = (case for gap in GAPS for family in gap.families if f"[{family}" in test for case in gap.cases)
    return any(fnmatch(test, f"{case}*") for case in cases)


def runs_always(test):
    return test.endswith(ALWAYS_IN_A_ROOM) if test.startswith("test_a_call_in_a_room") else not is_gap(test)
