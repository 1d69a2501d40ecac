"""Where tablets could reach this computer. Nothing is sent to find out."""

from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import ip_address

import ifaddr

USUAL_PORT = 8765

_VIRTUAL_STARTS = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun", "tap", "wg", "ppp")
_VIRTUAL_WORDS = (
    *("virtual", "vmware", "vpn", "wireguard", "tailscale", "zerotier"),
    *("anyconnect", "pangp", "fortinet", "wintun"),
)
_WINDOWS_HOTSPOT = "wi-fi direct"  # calls itself virtual, but tablets do reach it


@dataclass(frozen=True)
class Address:
    ip: str
    adapter: str

    @property
    def is_virtual(self) -> bool:
        name = self.adapter.casefold()
        if _WINDOWS_HOTSPOT in name:
            return False
        return name.startswith(_VIRTUAL_STARTS) or any(word in name for word in _VIRTUAL_WORDS)

    @property
    def is_self_given(self) -> bool:
        """What a computer falls back on when no router gives it an address."""
        return ip_address(self.ip).is_link_local


def own_addresses() -> list[Address]:
    return [
        Address(it.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for it in adapter.ips
        if isinstance(it.ip, str) and not ip_address(it.ip).is_loopback
    ]


def likeliest_first(addresses: Iterable[Address]) -> list[Address]:
    return sorted((it for it in addresses if not it.is_self_given), key=lambda it: it.is_virtual)


def lan_addresses() -> list[str]:
    """This computer's, with the one that a tablet most likely reaches first."""
    return [it.ip for it in likeliest_first(own_addresses())]
