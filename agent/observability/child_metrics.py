"""Adds what the calls' own processes count to the worker's metrics. It travels as log records."""

import logging
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import REGISTRY, Metric
from prometheus_client.samples import Sample

EVERY = 1.0  # seconds
Labels = tuple[tuple[str, str], ...]
_channel = logging.getLogger("metrics_of_calls")
_channel.propagate = False
_channel.setLevel(logging.INFO)


def _counts() -> Counter[tuple[str, str, Labels]]:
    families = (each for each in REGISTRY.collect() if each.name.startswith("onevoice_"))
    return Counter(
        {
            (family.name, sample.name, tuple(sorted(sample.labels.items()))): sample.value
            for family in families
            if family.type in ("counter", "histogram")
            for sample in family.samples
        }
    )


@contextmanager
def sending(to_worker: logging.Handler) -> Iterator[None]:
    """In a call's process."""

    def send() -> None:
        sent, last = Counter[tuple[str, str, Labels]](), False
        while not last:
            last, now = done.wait(EVERY), _counts()
            if more := {key: now[key] - sent[key] for key in now if key not in sent or now[key] != sent[key]}:
                _channel.info("counted", extra={"more": more})
            sent = now

    _channel.addHandler(to_worker)
    done, thread = threading.Event(), threading.Thread(target=send, name="metrics", daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


class _Totals(logging.Handler):
    """In the worker's process. It is a collector of Prometheus's, too."""

    def __init__(self) -> None:
        super().__init__()
        self._counted = defaultdict[str, Counter[tuple[str, Labels]]](Counter)  # by family

    def emit(self, record: logging.LogRecord) -> None:
        for (family, name, labels), more in vars(record)["more"].items():
            self._counted[family][name, labels] += more

    def collect(self) -> Iterator[Metric]:
        for family in REGISTRY.collect():
            self.acquire()
            counted = self._counted.get(family.name, Counter()).copy()
            self.release()
            own = [
                each._replace(
                    value=each.value + counted.pop((each.name, tuple(sorted(each.labels.items()))), 0)
                )
                for each in family.samples
            ]
            family.samples = own + [Sample(name, dict(labels), n) for (name, labels), n in counted.items()]
            yield family


TOTALS = _Totals()


def receive() -> None:
    _channel.addHandler(TOTALS)
