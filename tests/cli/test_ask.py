import json
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from boresight.cli import main

SHOT = {"firer": {"gun": "75L"}, "target": {"kind": "infantry", "terrain": "stone_building"}, "range": 6}
LINE = json.dumps(SHOT) + "\n"


def ask(text, *arguments):
    result = CliRunner().invoke(main, ["ask", *arguments], input=text)
    assert result.stdout.isascii()
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def process():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "boresight", "ask"], text=True, **pipes) as started:
        yield started
        started.kill()


def converse(process):
    process.stdin.write(LINE)
    process.stdin.flush()
    return json.loads(process.stdout.readline())


@pytest.mark.parametrize("text", [LINE * 2, json.dumps([SHOT] * 2), json.dumps(SHOT, indent=2) + "\n" + LINE])
def test_each_question_gets_one_line(text):
    status, answers = ask(text)
    assert (status, [answer["to_hit"]["odds"]["miss"] for answer in answers]) == (0, ["13/18", "13/18"])


def test_errors_are_answered_in_place():
    status, answers = ask(f'{{"id": "é", "rnage": 6}}\nnonsense\n{LINE}')
    assert (status, answers[0]["id"], answers[0]["error"]["field"]) == (1, "é", "rnage")
    assert answers[1]["error"]["message"].startswith("line 2: this is not JSON")
    assert "error" not in answers[2]


def test_a_file_is_read_or_named_as_missing(tmp_path):
    path = tmp_path / "shots.json"
    assert "cannot read" in CliRunner().invoke(main, ["ask", str(path)]).stderr
    path.write_text(LINE, encoding="utf-16")
    assert ask(None, str(path)) == ask(LINE)


def test_a_program_can_wait_for_each_answer(process):
    assert converse(process) == converse(process) == ask(LINE)[1][0]


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
def test_ctrl_c_is_quiet(process):
    converse(process)
    process.send_signal(signal.SIGINT)
    assert (process.stderr.read(), process.wait()) == ("", 130)


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX pipes")
def test_a_closed_pipe_is_quiet(process):
    process.stdout.close()
    process.stdin.write(LINE)
    process.stdin.close()
    assert (process.stderr.read(), process.wait()) == ("", 141)
