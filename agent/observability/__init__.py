"""What an operator sees of a worker. None of it holds a caller's words, arguments or number.

| Job                                             | Stands in    |
|-------------------------------------------------|--------------|
| What of an entry may be shown                   | `privacy.py` |
| Prometheus                                      | `metrics.py` |
| Sentry's errors and spans                       | `sentry.py`  |
| Spans in LiveKit's OpenTelemetry traces         | `traces.py`  |
| Feeding those from one call                     | `watch.py`   |
| Liveness, readiness and `/metrics`              | `health.py`  |
"""
