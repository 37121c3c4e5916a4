"""`courtside serve`."""

import argparse
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import IPv4Address

import ifaddr

from courtside.base import fields
from courtside.base.errors import InputError
from courtside.site import relay
from courtside.site.build import site_files
from courtside.site.serve import HOST, SiteServer

# Saves belong to an address, so a busy port is an error: another one would seem to have lost them.
PORT = 8470
EVERY_NETWORK = "0.0.0.0"


def arguments(parser: argparse.ArgumentParser) -> None:
    ports = f"default {PORT}, with the relay on the next; 0 takes any free ones"
    parser.add_argument("--port", metavar="N", type=int, default=PORT, help=ports)
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--lan", action="store_true", help="let other devices on the local network in")


def run(args: argparse.Namespace) -> None:
    port = fields.count(args.port, "--port", most=65534)
    host, lan = (EVERY_NETWORK, lan_address()) if args.lan else (HOST, "")
    with ExitStack() as running, suppress(KeyboardInterrupt):
        with _naming(f"--port {port}"):
            server = running.enter_context(SiteServer({}, port, host))
        if not (relays := relay.chosen()):
            with _naming(f"--port {port}: the relay needs port {port + 1} too"):
                own = running.enter_context(relay.LocalRelay(host, port and port + 1))
            relays = (f"ws://{relay.THIS_HOST}:{own.port}",)
        live_site = lan and f"http://{lan}:{server.server_port}/"
        with _naming("the site could not be built"):
            server.files = site_files(relays=relays, live_site=live_site)
        print(f"Courtside is at {server.url} (Ctrl+C stops it)", flush=True)
        if lan:
            print(f"Other devices on this network reach it at {live_site}", flush=True)
        if not args.no_browser:
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()


def lan_address() -> str:
    """Of several, 192.168 and then 10 are likeliest to be the Wi-Fi. Containers mostly take 172."""
    every = [
        IPv4Address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4
    ]
    usable = [address for address in every if not (address.is_loopback or address.is_link_local)]
    if not usable:
        raise InputError("--lan: this machine is on no network")
    return str(max(usable, key=lambda address: (address.is_private, address.packed[0] != 172, address)))


@contextmanager
def _naming(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{error.filename or what}: {error.strerror}") from None
