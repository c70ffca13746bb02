"""The database's own full-text index over each call's words: FTS5 in SQLite, a `tsvector` in PostgreSQL.

A call's words stand in one row of `texts`, and that row decides whether the call matches. The index only
narrows down which rows are read. A call enters it when it has ended, since a line may be masked until then,
and FTS5 keeps a deleted word until it rewrites the whole table. For the same reason SQLite has one small
FTS5 table for each `SHARD` calls: erasing a call rewrites only that one.
"""

from collections.abc import Collection, Sequence

import sqlalchemy as sql
from sqlalchemy import Connection, func

from onevoice.journal import schema
from onevoice.journal.words import PREFIX, Term

SHARD = 4096
MOST_CANDIDATES = 500  # with more matches, reading the newest calls soon fills a page
UNINDEXED = 0  # the slot of a call in progress
# As in the migration that made the index, or PostgreSQL would not use it.
_IN_TSVECTOR = (
    "SELECT slot FROM onevoice_texts WHERE slot > 0"
    " AND array_to_tsvector(string_to_array(words, ' ')) @@ CAST(:query AS tsquery) LIMIT :most"
)
_FTS5 = """fts5(words, content='', detail=none, columnsize=0, tokenize="ascii tokenchars '.%$'")"""
_texts = schema.texts.c


def matching(connection: Connection, terms: Sequence[Term]) -> sql.ColumnElement[bool]:
    """A condition on `texts`."""
    spaced = " " + _texts.words + " "

    def has(word: str) -> sql.ColumnElement[bool]:
        return spaced.contains(f" {word} ".removesuffix(f"{PREFIX} "), autoescape=True)

    has_all = sql.and_(*(sql.or_(*(sql.and_(*map(has, words)) for words in term)) for term in terms))
    slots = (_in_fts5 if _is_sqlite(connection) else _in_tsvector)(connection, terms)
    return has_all if len(slots) > MOST_CANDIDATES else _texts.slot.in_([UNINDEXED, *slots]) & has_all


def add(connection: Connection, call_ids: Collection[str]) -> None:
    """Indexes those of these calls that are not indexed yet."""
    waiting = sql.select(_texts.call_id, _texts.words).where(
        _texts.call_id.in_(call_ids), _texts.slot == UNINDEXED
    )
    # Two writers to PostgreSQL can choose the same slot, which only has one more row read.
    last = connection.scalar(sql.select(func.max(_texts.slot))) or 0
    for slot, (call_id, words) in enumerate(connection.execute(waiting).all(), last + 1):
        connection.execute(sql.update(schema.texts).where(_texts.call_id == call_id), {"slot": slot})
        if _is_sqlite(connection):
            _insert(connection, slot, words)


def replace(connection: Connection, call_id: str, words: str) -> None:
    """The call keeps its slot, so that all it ever had stands in the one table that `remove` rewrites."""
    its = _texts.call_id == call_id
    slot, before = connection.execute(sql.select(_texts.slot, _texts.words).where(its)).one()
    connection.execute(sql.update(schema.texts).where(its), {"words": words, "slot": slot or UNINDEXED})
    if slot and _is_sqlite(connection):
        _delete(connection, slot, before)
        _insert(connection, slot, words)
        if set(before.split()) - set(words.split()):
            _rewrite(connection, _table(slot))


def remove(connection: Connection, call_ids: Collection[str]) -> None:
    """Call it before these calls are deleted."""
    if not _is_sqlite(connection):
        return
    theirs = _texts.call_id.in_(call_ids)
    rows = connection.execute(
        sql.select(_texts.slot, _texts.words).where(theirs, _texts.slot > UNINDEXED)
    ).all()
    for slot, words in rows:
        _delete(connection, slot, words)
    for first in {slot // SHARD * SHARD for slot, _ in rows}:
        if connection.scalar(
            sql.select(sql.exists().where(~theirs, _texts.slot.between(first or 1, first + SHARD - 1)))
        ):
            _rewrite(connection, _table(first))
        else:
            connection.exec_driver_sql(f"DROP TABLE {_table(first)}")


def _insert(connection: Connection, slot: int, words: str) -> None:
    connection.exec_driver_sql(f"CREATE VIRTUAL TABLE IF NOT EXISTS {_table(slot)} USING {_FTS5}")
    connection.exec_driver_sql(f"INSERT INTO {_table(slot)} (rowid, words) VALUES (?, ?)", (slot, words))


def _delete(connection: Connection, slot: int, words: str) -> None:
    table = _table(slot)
    connection.exec_driver_sql(
        f"INSERT INTO {table} ({table}, rowid, words) VALUES ('delete', ?, ?)", (slot, words)
    )


def _rewrite(connection: Connection, table: str) -> None:
    connection.exec_driver_sql(f"INSERT INTO {table} ({table}) VALUES ('optimize')")


def _in_fts5(connection: Connection, terms: Sequence[Term]) -> list[int]:
    query, slots = _query(terms, '"', " AND ", " OR ", "*"), list[int]()
    tables = "SELECT name FROM sqlite_master WHERE name GLOB 'onevoice_search_*[0-9]'"
    for table in connection.exec_driver_sql(tables).scalars().all():
        found = f"SELECT rowid FROM {table} WHERE {table} MATCH ? LIMIT {MOST_CANDIDATES + 1}"
        slots += connection.exec_driver_sql(found, (query,)).scalars().all()
        if len(slots) > MOST_CANDIDATES:
            break
    return slots


def _in_tsvector(connection: Connection, terms: Sequence[Term]) -> list[int]:
    # With a limit, the planner would count on finding enough among the first rows.
    connection.exec_driver_sql("SET LOCAL enable_seqscan = off")
    values = {"query": _query(terms, "'", " & ", " | ", ":*"), "most": MOST_CANDIDATES + 1}
    return list(connection.scalars(sql.text(_IN_TSVECTOR), values))


def _query(terms: Sequence[Term], quote: str, both: str, either: str, prefix: str) -> str:
    """Each word is quoted, and no word can hold a quotation mark or a backslash."""

    def quoted(word: str) -> str:
        return f"{quote}{word.removesuffix(PREFIX)}{quote}{prefix * word.endswith(PREFIX)}"

    return both.join(
        f"({either.join(f'({both.join(map(quoted, words))})' for words in term)})" for term in terms
    )


def _table(slot: int) -> str:
    return f"onevoice_search_{slot // SHARD}"


def _is_sqlite(connection: Connection) -> bool:
    return connection.dialect.name == "sqlite"
