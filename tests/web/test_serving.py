"""The server's conduct: what it prints, and what it does when a client leaves or a route fails."""

import io
import json
import socket
import threading
from contextlib import nullcontext
from types import SimpleNamespace

import httpx
import ifaddr
import pytest
import segno
import uvicorn
from click.testing import CliRunner

from boresight.cli import main, serve
from boresight.core import work
from boresight.web import server

PATIENCE = 60
ADAPTERS = [
    ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips])
    for name, ips in {
        "lo": ["127.0.0.1", ("::1", 0, 0)],
        "docker0": ["172.17.0.1"],
        "eth0": ["169.254.3.4"],
        "wlan0": ["192.168.1.20", ("fe80::1", 0, 3), ("fd00::20", 0, 0)],
    }.items()
]


@pytest.fixture
def printed(monkeypatch):
    """What `serve` prints on a machine with these adapters. Nothing is bound."""

    def lines(host, adapters=ADAPTERS, charset="utf-8"):
        listener = SimpleNamespace(getsockname=lambda: (host, 8000))
        monkeypatch.setattr(serve, "_listening", lambda host, port: nullcontext(listener))
        monkeypatch.setattr(uvicorn.Server, "run", lambda self, sockets: None)
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        result = CliRunner(charset=charset).invoke(main, ["serve", "--host", host])
        assert result.exit_code == 0
        return result.output

    return lines


def addresses(output):
    return [line.partition(" at ")[2].split()[0] for line in output.splitlines() if " at http" in line]


@pytest.mark.parametrize(
    ("host", "urls"),
    [
        ("0.0.0.0", ["http://192.168.1.20:8000/", "http://172.17.0.1:8000/"]),
        ("::", ["http://[fd00::20]:8000/"]),
        ("172.17.0.1", ["http://172.17.0.1:8000/"]),
    ],
)
def test_it_prints_addresses_that_a_phone_can_open_and_a_qr_code_of_the_first(printed, host, urls):
    output, drawing = printed(host), io.StringIO()
    segno.make_qr(urls[0]).terminal(drawing, compact=True)
    assert addresses(output) == urls
    assert drawing.getvalue() in output


def test_loopback_gets_no_qr_code(printed):
    assert printed("127.0.0.1") == "Boresight is at http://127.0.0.1:8000/ (Ctrl-C stops it)\n"


@pytest.mark.parametrize(
    ("host", "url"), [("0.0.0.0", "http://127.0.0.1:8000/"), ("::", "http://[::1]:8000/")]
)
def test_a_machine_on_no_network_says_so(printed, host, url):
    output = printed(host, ADAPTERS[:1])
    assert addresses(output) == [url]
    assert "no IPv" in output and "Scan" not in output


def test_a_terminal_that_cannot_draw_the_code_still_gets_the_addresses(printed):
    output = printed("0.0.0.0", charset="cp1250")
    assert len(addresses(output)) == len(output.splitlines()) == 2


@pytest.fixture
def client():
    """Of a server in this process, so that a test can replace what it calls."""
    running = uvicorn.Server(uvicorn.Config(server.create_app(), log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=running.run, args=[[listener]], daemon=True)
        thread.start()
        with httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE) as opened:
            yield opened
        running.should_exit = True
        thread.join(PATIENCE)


@pytest.mark.parametrize("path", ["/api/v1/ask", "/page/shot"])
def test_work_stops_when_its_client_leaves_and_others_are_served_meanwhile(client, monkeypatch, path):
    started, cancelled, over, respond = *[threading.Event() for _ in range(3)], server.respond

    def endless(call, body):
        if body != b"endless":
            return respond(call, body)
        started.set()
        try:
            while not over.wait(0.001):
                work.spend(1)
        except work.Cancelled:
            cancelled.set()
            raise
        return {}

    monkeypatch.setattr(server, "respond", endless)
    phase = {"ask": "fire_phase", "firer": {"unit": "PaK 40"}, "target": {"unit": "T-34 M43"}, "range": 6}
    try:
        with socket.create_connection((client.base_url.host, client.base_url.port)) as leaving:
            leaving.sendall(f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: 7\r\n\r\nendless".encode())
            assert started.wait(PATIENCE)
            assert client.post("/api/v1/ask", json=phase).status_code == 200
            assert not cancelled.is_set()
        assert cancelled.wait(PATIENCE)
        assert client.post("/api/v1/ask", json=phase).status_code == 200
    finally:
        over.set()


@pytest.mark.parametrize(
    ("method", "path", "function"),
    [
        ("POST", "/api/v1/ask", "respond"),
        ("POST", "/page/map", "respond"),
        ("GET", "/start.json", "start_data"),
    ],
)
def test_a_fault_in_any_route_is_the_usual_error(client, monkeypatch, method, path, function):
    monkeypatch.setattr(server, function, lambda *_: {}["missing"])
    response = client.request(method, path, content=json.dumps({}))
    error = response.json()["error"]
    assert (response.status_code, set(error)) == (500, {"kind", "message", "field", "rule"})
    assert "KeyError" in error["message"]
    assert client.get("/").status_code == 200
