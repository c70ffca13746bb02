"""What happened on each call, and the outbox.

To read it (every function blocks, may be used from any thread, and raises `JournalError`):

    from onevoice.journal import queries
    from onevoice.journal.database import Database

    database = Database(settings.database())            # None: the user's own SQLite file
    page = queries.calls(database, search="refund", agent="loan", since=..., ended="lost", having="failures")
    page.calls, page.next                               # newest first; go on with `after=page.next`
    queries.call(database, call_id)                     # a `Summary`, or `NoSuchCall`
    queries.entries(database, call_id)                  # `router.entries.Entry`, in order
    queries.totals(database, agent=..., since=...)      # `Totals`, also by day and by how calls ended
    queries.unanswered(database, agent=..., since=...)  # `Unanswered` questions, most asked first
    export.history(entries), export.export(database, call_id), erase.forget(database, call_id)

Results are dataclasses that `dataclasses.asdict` turns into JSON. Times are Unix seconds. The entries are
those of `router/entries.py`, with secrets as "[withheld]", reference documents without their text,
and `cost` on each `response` (US dollars, or None). Each has `data` as JSON, and a typed `body`.

| Job                                   | Stands in                                       |
|---------------------------------------|-------------------------------------------------|
| Tables, connections, migrations       | `schema.py`, `database.py`, `migrations/`       |
| A process's journal and its threads   | `journal.py`, `writer.py`                       |
| One call's entries, as a transaction  | `call_writer.py`, `summary.py`, `prices.py`     |
| What is never stored                  | `privacy.py`, `expected.py`, `masked_state.py`  |
| What a call changed in its record     | `changes.py`                                    |
| Who owns a call, and picking it up    | `leases.py`, `stored_call.py`                   |
| Entries as turns, text or an export   | `turns.py`, `text.py`, `export.py`              |
| Search: words, index, and older calls | `words.py`, `search_*.py`, `indexing.py`        |
| Forgetting and retention              | `erase.py`, `scrub.py`                          |
| The queue and results of `after_call` | `analyses.py`, `reports.py`, `spreadsheet.py`   |
| Delivering the outbox                 | `webhooks.py`                                   |
| Claiming and retrying, for both       | `retries.py`                                    |

`worker/call_journal.py` joins a session to it.
"""
