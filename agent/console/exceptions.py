"""The exceptions of the demo's calls, for the talk page. A message may quote a caller, so none is stored."""

import linecache
import sys
import traceback
from collections import deque
from collections.abc import Mapping
from typing import Any

from onevoice.errors import origin_of

MOST_KEPT = 100
LONGEST_MESSAGE = 2000  # characters


class Exceptions:
    def __init__(self) -> None:
        self._kept: deque[tuple[str, dict[str, str]]] = deque(maxlen=MOST_KEPT)

    def report(self, line: Mapping[str, Any], error: BaseException | None) -> None:
        """A `logs.Reporter`. A tool's exception is left out of its log line, but is still being handled."""
        if not (error := error or sys.exception()) or "call" not in line:
            return
        shown = {
            "what": f"The tool {line['tool']} raised" if "tool" in line else line["event"],
            "error": "".join(traceback.format_exception_only(error)).strip()[:LONGEST_MESSAGE],
        }
        if origin := origin_of(error):
            linecache.checkcache(str(origin[0]))
            source = linecache.getline(str(origin[0]), origin[1]).strip()
            shown |= {"place": f"{origin[0].name}:{origin[1]}", "source": source}
        self._kept.append((line["call"], shown))

    def of_call(self, call_id: str) -> list[dict[str, str]]:
        return [shown for call, shown in self._kept.copy() if call == call_id]
