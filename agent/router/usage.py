"""The tokens that one response was billed for, under the names of LiveKit's metrics."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BeforeValidator

from onevoice.router.stored import OMIT_NONE

# A provider gives null for what it does not count.
Count = Annotated[int, BeforeValidator(lambda count: count or 0)]
_OR_EMPTY = BeforeValidator(lambda details: details or {})


@dataclass(frozen=True)
class Tokens:
    text_tokens: Count = 0
    audio_tokens: Count = 0


@dataclass(frozen=True)
class InputTokens(Tokens):
    cached_tokens: Count = 0
    cached_tokens_details: Annotated[Tokens, _OR_EMPTY] = Tokens()


@dataclass(frozen=True)
class Usage:
    model: str = ""
    input_tokens: Count = 0  # the cached ones too
    output_tokens: Count = 0
    total_tokens: Count = 0
    input_token_details: Annotated[InputTokens, _OR_EMPTY] = InputTokens()
    output_token_details: Annotated[Tokens, _OR_EMPTY] = Tokens()
    seconds: float | None = field(default=None, metadata=OMIT_NONE)  # of a model that is billed by time
    side_model: bool | None = field(default=None, metadata=OMIT_NONE)  # the speech is billed apart from it
