import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from boresight.core.errors import InvalidError
from boresight.formats import storage
from boresight.formats.units import store
from boresight.formats.units.catalogue import shipped

posix = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX files")


@posix
@pytest.mark.parametrize("exists", [True, False])
def test_a_save_goes_through_a_symlink(tmp_path, exists):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    if exists:
        real.write_text("earlier")
    link.symlink_to(real.name)
    storage.save(link, [1])
    assert (link.is_symlink(), real.read_text()) == (True, "[1]\n")


@posix
def test_a_loop_of_symlinks_is_refused(tmp_path):
    link = tmp_path / "link"
    link.symlink_to(link.name)
    with pytest.raises(InvalidError, match="cannot write"):
        storage.save(link, [1])


@posix
def test_a_private_file_stays_private(tmp_path):
    path = tmp_path / "save.json"
    path.touch(0o600)
    storage.save(path, [1])
    assert path.stat().st_mode & 0o777 == 0o600


@posix
def test_a_pipe_is_written_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        storage.save(pipe, [1])
        assert (reader.read(), pipe.is_fifo()) == ("[1]\n", True)


def test_the_drafts_of_killed_saves_do_not_pile_up(tmp_path):
    path, notes = tmp_path / "save[1].json", tmp_path / ".save[1].json.notes"
    notes.touch()
    killed = (
        "import os, pathlib, sys; from boresight.formats import storage\n"
        "with storage.replacing(pathlib.Path(sys.argv[1])): os._exit(9)"
    )
    for _ in range(2):
        assert subprocess.run([sys.executable, "-c", killed, path]).returncode == 9
    assert len(set(tmp_path.iterdir()) - {notes}) == 1
    storage.save(path, [1])
    assert set(tmp_path.iterdir()) == {path, notes}


@posix
def test_a_save_that_is_overtaken_says_so(tmp_path):
    path = tmp_path / "save.json"
    with pytest.raises(InvalidError, match="another Boresight"), storage.replacing(path) as file:
        file.write("slow")
        storage.save(path, [1])
    assert path.read_text() == "[1]\n"


def test_a_lock_in_use_times_out_and_is_free_afterwards(tmp_path):
    path = tmp_path / "new" / "save.json"

    def take():
        with storage.locked(path, seconds=0):
            return "taken"

    with ThreadPoolExecutor() as pool:
        with storage.locked(path), pytest.raises(InvalidError, match="in use by another Boresight"):
            pool.submit(take).result()
        assert pool.submit(take).result() == "taken"


def test_imports_at_once_lose_nothing():
    counters = list(shipped())[:6]
    start = Barrier(len(counters))

    def add(counter):
        start.wait()
        store.add_imported([counter])

    with ThreadPoolExecutor(len(counters)) as pool:
        list(pool.map(add, counters))
    assert {each.id for each in store.load(store.stamps()).imported} == {each.id for each in counters}
