import errno
import os
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner

from boresight.cli import main
from boresight.cli.common import failures

PROCESS = [sys.executable, "-m", "boresight"]
TABLE = "table Tiger --at Panther --ranges 6"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("he 105 >/dev/full", "failed: input or output: No space left on device\n"),
        ("--help >/dev/full", "failed: input or output: No space left on device\n"),
        (f"{TABLE} --csv - >/dev/full", "failed: input or output: No space left on device\n"),
        ("he 105 >&-", "failed: input or output: the stream is closed\n"),
        ("he 105 >/dev/full 2>/dev/full", ""),
        ("he nonsense 2>&-", ""),
    ],
)
def test_output_that_fails_gets_one_line(command, message):
    ended = subprocess.run(f"{shlex.join(PROCESS)} {command}", shell=True, capture_output=True, text=True)
    assert (ended.returncode, ended.stdout, ended.stderr) == (1, "", message)


@pytest.mark.skipif(sys.platform == "win32", reason="uses a POSIX shell")
def test_closed_input_gets_one_line():
    ended = subprocess.run(f"{shlex.join(PROCESS)} ask <&-", shell=True, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1)


def test_a_narrow_code_page_prints_what_it_can():
    command = [*PROCESS, "shot", "75L", "-r", "6", "--at", "squad"]
    command += ["--set", "others.0=squad", "--set", "others.0.label=Šárka Ж"]
    ended = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1250"}, capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")
    assert "Šárka ?" in ended.stdout.decode("cp1250")


@pytest.mark.parametrize("flag", ["--csv", "--html"])
@pytest.mark.parametrize("folder", [".", "..", ""])
def test_a_folder_is_not_a_file_to_write(flag, folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, [*TABLE.split(), flag, folder])
    assert result.exit_code == 1
    assert result.stderr.startswith("invalid: cannot write .")


def test_windows_does_not_take_a_gun_for_a_pattern(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "37 notes.txt").touch()
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(failures, "WINDOWS", True)
    monkeypatch.setattr(sys, "argv", ["boresight", "shot", "37*", "-r", "2", "--at", "squad"])
    main(standalone_mode=False)
    assert capsys.readouterr().out.startswith("37* fires")


@pytest.mark.parametrize(("windows", "status", "lines"), [(True, 141, 0), (False, 1, 1)])
def test_only_on_windows_is_an_invalid_argument_a_closed_pipe(windows, status, lines, monkeypatch):
    def closed(_answer):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(failures, "WINDOWS", windows)
    monkeypatch.setattr(failures, "_discard", lambda _stream: None)
    monkeypatch.setattr("boresight.cli.shots.he.echo_json", closed)
    result = CliRunner().invoke(main, ["he", "105", "--json"])
    assert (result.exit_code, result.stderr.count("\n")) == (status, lines)
