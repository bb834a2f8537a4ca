"""`boresight serve`: the table-side page and the HTTP API."""

import io
import socket
import sys
from ipaddress import ip_address

import click

from boresight.core.errors import InvalidError


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="0.0.0.0 lets phones on your network in. There is no password.",
)
def command(port: int, host: str) -> None:
    """Serve the table-side page, and POST /api/v1/ask.

    \b
    Example:
      boresight serve --port 8000
    """
    # `boresight --help` loads every command, and should not wait for these.
    import uvicorn

    from boresight.web.server import create_app

    with _listening(host, port) as listener:
        _announce(host, *listener.getsockname()[:2])
        uvicorn.Server(uvicorn.Config(create_app(), log_level="warning")).run([listener])


def _announce(host: str, bound: str, port: int) -> None:
    """The first line always holds an address that a browser can open."""
    from boresight.web.addresses import own_addresses

    address = ip_address(bound)
    if address.is_unspecified:
        shared, private = own_addresses(address.version), "127.0.0.1" if address.version == 4 else "::1"
    else:
        shared, private = [] if address.is_loopback else [host], host
    first, *others = [
        f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"
        for name in shared or [private]
    ]
    click.echo(f"Boresight is at {first} (Ctrl-C stops it)")
    for other in others:
        click.echo(f"It is also at {other}")
    if shared:
        _show_qr_code(first)
    elif address.is_unspecified:
        advice = "join a network and start again" if address.version == 4 else "try --host 0.0.0.0"
        click.echo(f"This machine has no IPv{address.version} address that a phone could reach; {advice}.")


def _show_qr_code(url: str) -> None:
    import segno

    # It is drawn in half blocks, which older code pages lack.
    if (sys.stdout.encoding or "").lower().startswith("utf"):
        drawing = io.StringIO()
        segno.make_qr(url).terminal(drawing, compact=True)
        click.echo(f"{drawing.getvalue()}Scan it for {url} with a phone on the same network.")


def _listening(host: str, port: int) -> socket.socket:
    """Bound here, so that the address is printed only once it is ours."""
    if not host.strip():
        raise InvalidError("give an address; 0.0.0.0 means every network", field="--host")
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, TypeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InvalidError(
            f"cannot listen on {host}:{port}: {reason}; try another --port or --host"
        ) from None
    # Accepted connections inherit this. Without it, each small answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
