"""`occurrence-lab serve`."""

import argparse
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from occurrence.errors import InputError
from occurrence.presets import Preset, presets_in

from ..server.addresses import (
    Addresses,
    http_url,
    network_addresses,
    own_names,
    read_prefix,
    read_public_url,
)
from ..server.listening import USUAL_PORT, listen
from ..server.workers import supervise, workers_for_a_class
from .invitation import invite
from .terminal import printable

if TYPE_CHECKING:
    from ..session.visit import Site

_MOST_WORKERS = 64
_EVERY_ADDRESS = ("0.0.0.0", "::")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--classroom",
        action="store_true",
        help="let other computers connect, and print the address",
    )
    add("--port", type=int, metavar="N", help=f"default: {USUAL_PORT}, or the next free port")
    add("--address", help="listen here (default: localhost, or everywhere with --classroom)")
    add("--public-url", metavar="URL", help="the address that students type, if it is a name")
    add("--prefix", metavar="PATH", help="serve under this path (default: the public URL's)")
    add("--workers", type=int, metavar="N", help="processes (default: 1, or more with --classroom)")
    add("--presets", metavar="DIR", help="also offer the preset files in this folder")
    add("--no-browser", action="store_true", help="do not open a browser")


def run(arguments: argparse.Namespace) -> None:
    workers = _workers(arguments)
    if not 0 <= (arguments.port or 0) <= 65535:
        raise InputError("--port must be a whole number from 0 to 65535.")
    public_url, prefix = _public_url_and_prefix(arguments)
    address = arguments.address or ("0.0.0.0" if arguments.classroom else "localhost")
    sockets = listen(address, arguments.port)
    port = sockets[0].getsockname()[1]

    own_url = http_url("localhost" if address in _EVERY_ADDRESS else address, port, prefix)
    room_urls = [public_url] if public_url else []
    if arguments.classroom and not public_url:
        hosts = network_addresses() if address in _EVERY_ADDRESS else [address]
        room_urls = [http_url(host, port, prefix) for host in hosts]
    addresses = Addresses((own_url, *room_urls), own_names() if arguments.classroom else (), prefix)
    presets, problems = _own_presets(arguments.presets)
    # Each worker makes its own site, since a site's queues cannot pass between processes.
    site = partial(_site, presets, room_urls[0] if room_urls else None, problems)

    # Only a supervisor has anything to tidy up. Bokeh would complain of each session it dropped.
    stop = sys.exit if workers > 1 else os._exit
    signal.signal(signal.SIGINT, lambda *_: stop(130))
    signal.signal(signal.SIGTERM, lambda *_: stop(0))
    if arguments.port is None and port != USUAL_PORT:
        print(f"Port {USUAL_PORT} is busy, so this uses {port}. Saved progress is kept per port.")
    print(f"Occurrence Lab is at {own_url}")
    if arguments.classroom:
        invite(room_urls, port)
    elif public_url:
        print(f"Its public address is {public_url}")
    print("Press Ctrl-C to stop.", flush=True)
    if not arguments.no_browser:
        threading.Thread(target=webbrowser.open, args=(own_url,), daemon=True).start()

    serve = partial(_serve, site, addresses, sockets)
    if workers == 1:
        serve()
    else:
        supervise(serve, workers)


def _workers(arguments: argparse.Namespace) -> int:
    if arguments.workers is None:
        return workers_for_a_class() if arguments.classroom else 1
    if not 1 <= arguments.workers <= _MOST_WORKERS:
        raise InputError(f"--workers must be a whole number from 1 to {_MOST_WORKERS}.")
    return int(arguments.workers)


def _public_url_and_prefix(arguments: argparse.Namespace) -> tuple[str | None, str]:
    """The public URL and the path prefix.

    If only one of the two paths is given, it is used for both. They differ only when a proxy
    rewrites the path.
    """
    prefix = None if arguments.prefix is None else read_prefix(arguments.prefix)
    if arguments.public_url is None:
        return None, prefix or ""
    origin, path = read_public_url(arguments.public_url)
    return f"{origin}{path or prefix or ''}/", path if prefix is None else prefix


def _own_presets(folder: str | None) -> tuple[Mapping[str, Preset], Sequence[str]]:
    presets, problems = ({}, []) if folder is None else presets_in(folder)
    if folder is not None and not presets and not problems:
        print(f"The folder {folder} holds no .toml files.", file=sys.stderr)
    for problem in problems:
        print(f"Skipped {printable(problem)}", file=sys.stderr)
    return presets, problems


def _site(presets: Mapping[str, Preset], room_url: str | None, problems: Sequence[str]) -> "Site":
    from ..installed import installed_site

    return installed_site(presets, room_url, problems)


def _serve(site: Callable[[], "Site"], addresses: Addresses, sockets: list[socket.socket]) -> None:
    from ..components.upload_folder import clear_abandoned_uploads
    from ..server.application import serve  # a supervisor has no use for Panel

    clear_abandoned_uploads()
    serve(site(), addresses, sockets)
