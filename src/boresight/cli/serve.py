"""`boresight serve`: the table-side page and the HTTP API."""

import socket

import click

from boresight.errors import InvalidError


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
        name = f"[{host}]" if ":" in host else host
        click.echo(f"Boresight is at http://{name}:{listener.getsockname()[1]}/ (Ctrl-C stops it)")
        uvicorn.Server(uvicorn.Config(create_app(), log_level="warning")).run([listener])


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
