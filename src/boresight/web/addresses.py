"""The addresses at which another device can reach this machine."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ifaddr

# Home routers and hotspots mostly use these. Containers and virtual machines mostly use 172.16.0.0/12.
_LIKELIEST = (ip_network("192.168.0.0/16"), ip_network("10.0.0.0/8"))


def own_addresses(version: int) -> list[str]:
    """Of IP version 4 or 6, the likeliest for a phone first. It reads the interfaces and sends nothing."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    found = [
        ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0]) for each in adapters for ip in each.ips
    ]
    reachable = [
        address
        for address in dict.fromkeys(found)
        if address.version == version and not (address.is_loopback or address.is_link_local)
    ]
    return [str(address) for address in sorted(reachable, key=_unlikeliness)]


def _unlikeliness(address: IPv4Address | IPv6Address) -> list[bool]:
    return [address not in network for network in _LIKELIEST]
