"""How a passenger finds the pages: the address and the code, as text, as a QR code and aloud."""

import re
from dataclasses import dataclass
from io import StringIO
from ipaddress import ip_address, ip_network

import ifaddr
import segno

from grammars.sentences.book import spelled

EVERYWHERE = "0.0.0.0"
NOWHERE = "localhost"
# Unix names an interface by its start, and Windows by its maker. A Mac shares its connection on a "bridge".
WIRELESS = re.compile(r"^(u?ap|wl|bridge|en0)|wi-?fi|wireless|wlan|802\.11")
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt)|virtualbox|vmware|hyper-v|wireguard|wintun|tailscale|zerotier|vpn"
)
# A machine on an IPv6-only network gives itself one of these, and no other machine can reach it.
TRANSLATED = ip_network("192.0.0.0/24")


@dataclass(frozen=True, slots=True)
class Invitation:
    address: str
    port: int
    code: str

    @property
    def url(self) -> str:
        return f"http://{self.address}" + ("" if self.port == 80 else f":{self.port}")

    @property
    def qr(self) -> str:
        """For a terminal with a dark background. It carries the code, so there is nothing to type."""
        text = StringIO()
        segno.make_qr(f"{self.url}/#{self.code}", error="l").terminal(text, compact=True, border=2)
        return text.getvalue().rstrip("\n")

    @property
    def spoken(self) -> str:
        if self.address == NOWHERE:
            return "There's no network that phones can reach me on. Switch a hotspot on, or try another phone's."
        address = ", dot ".join(spelled(part) if part.isdigit() else part for part in self.address.split("."))
        port = "" if self.port == 80 else f", colon {spelled(str(self.port))}"
        return f"On a phone, go to {address}{port}. The code is {spelled(self.code)}."


def own_address(host: str) -> str:
    """Where phones can reach a server that listens on `host`."""
    if host != EVERYWHERE:
        return host
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        for text in (entry.ip for entry in adapter.ips if isinstance(entry.ip, str)):
            address = ip_address(text)
            unreachable = address.is_loopback or address.is_link_local or address in TRANSLATED or VIRTUAL.search(name)
            if not (address.is_global or unreachable):
                found.append((not WIRELESS.search(name), text))
    return min(found)[1] if found else NOWHERE
