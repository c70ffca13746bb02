"""Model-labelled replies in the five languages, whole and as they arrive."""

import pytest

from onevoice.tools.claims import ReplyCheck
from tests.claims.calls import examples, falsehood

LANGUAGES = ["en", "es", "fr", "de", "pt"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_false_replies_are_stopped_and_true_ones_are_not(language):
    misjudged = [
        reply
        for evidence, replies in examples(language)
        for reply, true in replies
        if (falsehood(evidence, reply) is None) != true
    ]
    assert misjudged == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_reply_that_comes_in_pieces_is_judged_alike_and_its_false_words_are_never_released(language):
    for evidence, replies in examples(language):
        for reply, _ in replies:
            whole, check = falsehood(evidence, reply), ReplyCheck(evidence)
            released = max(check.read(reply[:end]).safe for end in range(1, len(reply) + 1, 3))
            last = check.read(reply, complete=True)
            assert last.falsehood == whole, reply
            if whole is None:
                assert last.safe == len(reply)
            else:
                assert released < whole.start + len(whole.words), reply
