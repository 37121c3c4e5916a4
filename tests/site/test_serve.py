import re
import urllib.request
from types import SimpleNamespace

import pytest

from courtside.cli import serve
from courtside.site import relay
from courtside.site.build import site_files
from courtside.site.serve import HOST, SiteServer
from tests.e2e.driving import running


def allowed(policy):
    return [
        source
        for source in re.search("connect-src ([^;]*);", policy.replace("&#x27;", "'"))[1].split()
        if source[0] == "w"
    ]


def test_a_build_allows_the_public_relays_or_only_those_that_are_named(monkeypatch):
    monkeypatch.delenv("COURTSIDE_RELAYS", raising=False)
    assert allowed(site_files()["index.html"].decode()) == list(relay.PUBLIC)
    monkeypatch.setenv("COURTSIDE_RELAYS", "wss://one.example, wss://two.example:444/nostr")
    page = site_files()["index.html"].decode()
    assert allowed(page) == ["wss://one.example", "wss://two.example:444/nostr"]
    assert not [address for address in relay.PUBLIC if address in page]


def test_a_relay_that_is_no_address_is_refused(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("COURTSIDE_RELAYS", "wss://one.example;script-src")
    ran = cli("build", tmp_path)
    assert (ran.status, "is not a relay's address" in ran.err) == (2, True)


@pytest.mark.parametrize(("asked", "hostname"), [("localhost:80", "localhost"), ('"><b>', HOST)])
def test_a_served_sites_relay_follows_the_hostname(asked, hostname):
    with running(SiteServer(site_files(relays=[f"ws://{relay.THIS_HOST}:7"]))) as server:
        answer = urllib.request.urlopen(urllib.request.Request(server.url, headers={"Host": asked}))
        page = answer.read().decode()
    assert allowed(page) == allowed(answer.headers["Content-Security-Policy"]) == [f"ws://{hostname}:7"]
    assert f'"courtside-relays" content="ws://{hostname}:7"' in page


def test_links_for_the_local_network_carry_the_likeliest_address(monkeypatch):
    def having(*addresses):
        adapter = SimpleNamespace(ips=[SimpleNamespace(ip=address, is_IPv4=True) for address in addresses])
        monkeypatch.setattr(serve.ifaddr, "get_adapters", lambda: [adapter])
        return serve.lan_address()

    assert having(HOST, "172.17.0.1", "192.168.1.5", "10.8.0.2") == "192.168.1.5"
    assert having("172.17.0.1", "10.0.0.7") == "10.0.0.7"
    with pytest.raises(serve.InputError, match="on no network"):
        having(HOST)
