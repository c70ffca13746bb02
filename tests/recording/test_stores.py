"""Storing, joining and deleting the parts of recordings, in a folder and on a real S3 server."""

import shutil
import threading
import time

import numpy as np
import pytest
import sqlalchemy as sql

from onevoice.journal import erase, opus, queries, recordings, schema, uploader
from onevoice.journal.database import Database, JournalError
from onevoice.journal.file_stores import Folder, StoreError, store_for
from onevoice.journal.journal import Journal
from onevoice.journal.uploader import Part, Uploader
from onevoice.local.realtime.tones import tone
from onevoice.settings import Settings, SettingsError
from tests.journal.jobs import Stub, eventually, rows, sqlite_only
from tests.recording.conftest import free_address
from tests.recording.sound import decoded, level, sounding

folder_only = pytest.mark.parametrize("place", ["folder"], indirect=True)


@pytest.fixture
def journal(store, place, monkeypatch):
    monkeypatch.setattr(uploader, "PURGE_EVERY", 0.05)
    monkeypatch.setattr(uploader, "PURGE_AGAIN", 0.05)
    monkeypatch.setattr(uploader, "RETRY_PAUSE", 0.05)
    with Journal(Database(store.url), recordings=store_for(place.url)) as journal:
        yield journal


def part(journal, call_id, after, pitch=500, began=None):
    """1.2 s of a tone on the caller's side."""
    samples = np.frombuffer(tone(pitch, 1.2), np.int16)
    data = opus.to_ogg(opus.Encoder().encode(np.stack([samples, samples * 0], axis=1)))
    began = began or queries.call(journal.database, call_id).started_at
    return Part(call_id, round((began + after) * 1000 / opus.PACKET_MS) * opus.PACKET_MS, data)


async def recorded(journal, call_id, *starts):
    await (call := Stub(journal, call_id).say("Hello")).stored()
    for after in starts:
        journal.uploader.submit(part(journal, call_id, after))
    return call


def drained(journal):
    return eventually(lambda: journal.uploader.drained(0))


@sqlite_only
async def test_parts_are_joined_at_their_times_and_forgotten_with_their_call_alone(journal, place):
    odd = "../a b/.."
    await recorded(journal, odd, 0.6, 1.8, 30)
    await recorded(journal, "..", 0)
    journal.uploader.submit(part(journal, odd, 30.6, pitch=900))  # from a job that overlapped the first
    await drained(journal)
    caller, agent = decoded(recordings.audio(journal.database, odd))
    assert np.allclose(sounding(caller), [(0.6, 3.0), (30, 31.8)], atol=0.05) and not sounding(agent)
    assert level(caller[31 * opus.RATE :], 900) > 4000 and not caller[4 * opus.RATE : 29 * opus.RATE].any()

    journal.uploader.submit(Part(odd, part(journal, odd, 0.6).start_ms, None))
    await drained(journal)
    assert len(place.files()) == 4
    erase.forget(journal.database, odd)
    assert [name.split("/")[0] for name in place.files()] == ["%2E%2E"]
    assert odd not in str(rows(journal))
    recordings.check(store_for(place.url))
    assert len(place.files()) == 1


@folder_only
async def test_audio_goes_when_its_call_expires_or_its_caller_declines_and_none_comes_back(journal, place):
    calls = {name: await recorded(journal, name, 0) for name in ("old", "declines", "forgotten", "stays")}
    await drained(journal)
    late = [part(journal, name, 5) for name in calls]
    with journal.database.writing() as connection:
        connection.execute(sql.update(schema.calls).where(schema.calls.c.id == "old").values(expires_at=0))
    erase.expired(journal.database)
    await calls["declines"].log("recording_declined").stored()
    await eventually(lambda: len(place.files()) == 2)
    erase.forget(journal.database, "forgotten")
    for each in late:
        journal.uploader.submit(each)
    await drained(journal)
    await eventually(lambda: len(rows(journal)["onevoice_recordings"]) == 1)
    assert [name.split("/")[0] for name in place.files()] == ["stays", "stays"]
    assert recordings.audio(journal.database, "declines") is None
    assert {each.stat().st_mode & 0o077 for each in (place.path, *place.path.rglob("*"))} == {0}


@folder_only
@sqlite_only
async def test_a_part_that_lands_just_after_its_call_was_forgotten_is_deleted(journal, place, monkeypatch):
    put = Folder.put

    def overtaken(*arguments):
        erase.forget(journal.database, "call")
        put(*arguments)

    monkeypatch.setattr(Folder, "put", overtaken)
    await recorded(journal, "call", 0)
    await drained(journal)
    await eventually(lambda: not place.files() and not rows(journal)["onevoice_recordings"])


@folder_only
@sqlite_only
async def test_an_outage_delays_storing_and_forgetting_and_strands_nothing(journal, place):
    await recorded(journal, "earlier", 0)
    await drained(journal)
    with place.outage():
        await recorded(journal, "call", 0, 10)
        await eventually(lambda: journal.uploader.away)
        with pytest.raises(JournalError, match=r"deleted, but audio stays.*ONEVOICE_RECORDINGS_URL"):
            erase.forget(journal.database, "earlier")
    await drained(journal)
    await eventually(lambda: [name.split("/")[0] for name in place.files()] == ["call", "call"])
    assert not journal.uploader.away


@folder_only
@sqlite_only
async def test_another_folder_of_the_same_path_does_not_pass_for_the_one_with_the_audio(journal, place):
    await recorded(journal, "call", 0)
    await drained(journal)
    elsewhere = place.path.rename(place.path.with_name("elsewhere"))
    store_for(place.url).location()
    with pytest.raises(JournalError, match="on another machine, or was moved"):
        erase.forget(journal.database, "call")
    shutil.rmtree(place.path)
    elsewhere.rename(place.path)
    erase.forget(journal.database)
    assert not place.files()


@folder_only
@sqlite_only
async def test_a_store_that_hangs_holds_up_no_call_and_only_so_much_waits_for_it(journal, place, monkeypatch):
    back, put = threading.Event(), Folder.put
    monkeypatch.setattr(Folder, "put", lambda *arguments: back.wait() and put(*arguments))
    await recorded(journal, "call")
    parts = [part(journal, "call", 10 * number) for number in range(5)]
    small = Uploader(journal.database, store_for(place.url), most_bytes=3 * parts[0].size)
    for each in parts:
        small.submit(each)
    back.set()
    small.close(20)
    assert len(place.files()) == 3


def test_an_s3_server_that_is_down_or_refuses_is_named_without_the_keys(s3, monkeypatch):
    with pytest.raises(StoreError, match=r"s3://none cannot be used: PutObject .* NoSuchBucket"):
        recordings.check(store_for("s3://none"))
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "mistaken")
    with pytest.raises(StoreError, match="SignatureDoesNotMatch") as refused:
        recordings.check(store_for("s3://none"))
    assert "mistaken" not in str(refused.value)
    monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://{free_address()}")
    with pytest.raises(StoreError, match="Could not connect"):
        recordings.check(store_for("s3://none"))


@folder_only
@sqlite_only
async def test_a_damaged_part_or_a_strange_file_costs_only_itself(journal, place):
    await recorded(journal, "call", 0, 3)
    journal.uploader.submit(part(journal, "call", 0, began=time.time() + 1e9))
    await drained(journal)
    (place.path / place.files()[0]).write_bytes(b"OggS, and no more")
    (place.path / "call" / "notes.txt").touch()
    caller, _ = decoded(recordings.audio(journal.database, "call"))
    assert np.allclose(sounding(caller), [(3, 4.2)], atol=0.05)


@pytest.mark.parametrize(
    "url",
    [
        "gs://bucket",
        "s3://",
        "s3://key:secret@bucket/a",
        "https://host/a",
        "s3:/bucket/a",
        "s3:bucket",
        "s3//bucket",
        "arn:aws:s3:::a",
    ],
)
def test_the_setting_takes_only_a_folder_or_a_bucket(url):
    with pytest.raises(SettingsError, match="ONEVOICE_RECORDINGS_URL should be a folder, or s3://BUCKET"):
        Settings.of({"ONEVOICE_RECORDINGS_URL": url})
