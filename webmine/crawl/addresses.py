"""Keeps a public site from leading the crawler into a private network."""

from enum import IntEnum
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

_NAT64 = ip_network("64:ff9b::/96")
# Proxy clients in "fake IP" mode, common in China, give every public name an address from this benchmarking range.
_PROXY_PLACEHOLDERS = ip_network("198.18.0.0/15")


class Reach(IntEnum):
    """How far inwards a request may go. An address needs the reach of its own kind or more."""

    PUBLIC = 0
    PRIVATE = 1  # loopback and private networks
    ANY = 2  # link-local too, where clouds keep their credentials


def reach_needed(address: str) -> Reach:
    ip: IPv4Address | IPv6Address = ip_address(address.partition("%")[0])
    if isinstance(ip, IPv6Address):
        ip = ip.ipv4_mapped or ip.sixtofour or (IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else ip)
    if ip.is_link_local or ip.is_multicast:
        return Reach.ANY
    return Reach.PUBLIC if ip.is_global or ip in _PROXY_PLACEHOLDERS else Reach.PRIVATE


def reach_named(hostname: str) -> Reach:
    """What a host's name alone shows. Behind a proxy that is all we know."""
    if hostname.rstrip(".").rpartition(".")[2] == "localhost":
        return Reach.PRIVATE
    try:
        return reach_needed(hostname.strip("[]"))
    except ValueError:
        return Reach.PUBLIC
