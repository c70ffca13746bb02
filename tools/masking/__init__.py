"""Finds the secrets in a call's talk and data. Whatever stores or sends on a text has it masked here.

A secret is found in one of three ways:

| By                                                       | Stands in                    |
|----------------------------------------------------------|------------------------------|
| Its shape, as a card number is                           | `shapes.py`                  |
| Its topic: the words before it, the question, or its key | `topics.py`, `judging.py`    |
| Its value, once that is known                            | `known.py`                   |

`reading.py` finds a text's numbers, dates and topics. `parameters.py` says what an agent's own secrets can
be, and `doubt.py` which parts of a text could be one of them. `masker.py` joins all of these for one call.
"""

from onevoice.tools.masking.masker import Masker, holds_mask, load, mask_json, mask_text

__all__ = ["Masker", "holds_mask", "load", "mask_json", "mask_text"]
