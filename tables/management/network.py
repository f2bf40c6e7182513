"""Where the site listens, and the addresses at which people can reach it."""

import errno
import ipaddress
import os
import socket
import sys
from contextlib import suppress

import ifaddr
from django.core.management import CommandError

EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL = (
    *("docker", "br-", "veth", "cni", "podman", "flannel", "lxdbr", "lxcbr", "incusbr", "waydroid"),
    *("bridge", "virbr", "vmnet", "vmenet", "vnic", "vbox", "mpqemubr"),
    *("tun", "tap", "utun", "wg", "tailscale", "zt"),
)


class PortInUse(CommandError):
    pass


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be its home network's first."""
    return [text for *_, text in _ranked()]


def virtual_addresses() -> list[str]:
    """Those of virtual machines, containers and VPNs, which friends' phones seldom share."""
    return [text for virtual, *_, text in _ranked() if virtual]


def home_addresses() -> list[str]:
    """Those that only a nearby device can reach: not the internet, a VPN or a virtual machine."""
    real = (text for virtual, *_, text in _ranked() if not virtual)
    return [text for text in real if not ipaddress.ip_address(text).is_global]


def _ranked() -> list[tuple[bool, bool, bool, str]]:
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in ("virtual", "vpn"))
        for text in (entry.ip for entry in adapter.ips if isinstance(entry.ip, str)):
            address = ipaddress.ip_address(text)
            if not (address.is_loopback or address.is_link_local):
                found.append((virtual, not address.is_private, not text.startswith("192."), text))
    return sorted(found)


def allow_many_connections() -> None:
    """Each stream is an open file, and the usual limit of 1,024 is only a default."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_240)), hard))


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number from 0 to 65535, not {port}.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortInUse(
                f"Port {port} is in use. Stop what is using it, or choose another with --port."
            ) from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise CommandError(f"Cannot listen on {host}, port {port}: {cause}.") from None


def listen_on_a_free_port(host: str, ports: range) -> socket.socket:
    for port in ports[:-1]:
        with suppress(PortInUse):
            return listen(host, port)
    return listen(host, ports[-1])


def origins(host: str, port: int, *, lan: bool) -> list[str]:
    """The first is for this computer's own browser."""
    ipv6_only = host == "::" and not socket.has_dualstack_ipv6()
    hosts = ["::1" if ipv6_only else "127.0.0.1" if host in EVERYWHERE else host, "localhost"]
    if (lan or host in EVERYWHERE) and not ipv6_only:
        hosts += lan_addresses()
    return [f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}" for name in hosts]
