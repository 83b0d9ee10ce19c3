"""Ports for servers that a test starts later, and that nothing else will take meanwhile.

They lie below those that the system gives to whoever asks for any port. Each test process keeps a block of
them to itself, by holding the first one's number in UDP.
"""

import socket
from contextlib import suppress
from itertools import cycle

from snapbox.web.listening import LOOPBACK

BLOCKS = range(20_000, 32_000, 100)


def _claim_a_block(claim):
    for first in BLOCKS:
        with suppress(OSError):
            claim.bind((LOOPBACK, first))
            return range(first, first + BLOCKS.step)
    raise OSError("every block of ports is taken")


def _own_ports():
    with socket.socket(type=socket.SOCK_DGRAM) as claim:
        for port in cycle(_claim_a_block(claim)):
            with suppress(OSError):  # a server has it already
                socket.create_server((LOOPBACK, port)).close()
                yield port


free_port = _own_ports().__next__
