"""Which of a computer's addresses the phones are told. The adapters are made up."""

from types import SimpleNamespace

import pytest

from roadcall.hosts.http.invitation import EVERYWHERE, NOWHERE, own_address


@pytest.mark.parametrize(
    ("adapters", "address"),
    [
        ({"en0": "192.0.0.2"}, NOWHERE),
        ({"en0": "192.0.0.2", "bridge100": "192.168.2.1"}, "192.168.2.1"),
        (
            {
                "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
                "WireGuard Tunnel": "10.6.0.2",
                "Intel(R) Wi-Fi 6": "192.168.99.7",
            },
            "192.168.99.7",
        ),
        ({"docker0": "172.17.0.1", "eth0": "10.0.0.5", "wlan0": "10.42.0.1"}, "10.42.0.1"),
    ],
)
def test_phones_are_given_an_address_that_they_can_reach(monkeypatch, adapters, address):
    made_up = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: made_up)
    assert own_address(EVERYWHERE) == address
