"""`courtside serve`."""

import argparse
import threading
import webbrowser
from contextlib import suppress

from courtside.base import fields
from courtside.base.errors import InputError
from courtside.site.build import site_files
from courtside.site.serve import SiteServer

# Saves belong to an address, so a busy port is an error: another one would seem to have lost them.
PORT = 8470


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", metavar="N", type=int, default=PORT, help=f"default {PORT}; 0 takes any free one"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(args: argparse.Namespace) -> None:
    port = fields.count(args.port, "--port", most=65535)
    try:
        server = SiteServer(site_files(), port)
    except OSError as error:
        raise InputError(f"{error.filename or f'--port {port}'}: {error.strerror}") from None
    with server, suppress(KeyboardInterrupt):
        print(f"Courtside is at {server.url} (Ctrl+C stops it)", flush=True)
        if not args.no_browser:
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
