"""Every sentence written for a model, and the bundled agents."""

import functools
import json
from importlib import resources
from typing import Any


def phrase(name: str, /, **values: Any) -> str:
    """Fills in one macro of `phrases.jinja`."""
    return str(getattr(_phrases(), name)(**values)).strip()


@functools.cache
def _phrases() -> Any:
    import jinja2

    environment = jinja2.Environment(undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    # Quoting keeps a caller's words on one line, where they cannot pass for an instruction.
    environment.filters["quoted"] = lambda value: json.dumps(value, ensure_ascii=False)
    source = resources.files(__name__).joinpath("phrases.jinja").read_text(encoding="utf-8")
    return environment.from_string(source).module
