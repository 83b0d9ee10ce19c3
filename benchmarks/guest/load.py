"""`load hog` spins between the two times on each line of its input.

`load viewers PORT N SECONDS` watches the scoreboard as N pages would, each pinging it that often.
"""

import json
import selectors
import socket
import sys
import time
from itertools import cycle

HANDSHAKE = (
    b"GET /socket/scoreboard HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
PING = b'\x81\x8f\0\0\0\0{"type":"ping"}'  # a text frame of 15 bytes, with a mask that changes nothing


def hog():
    number = 7**1500  # long multiplication is as busy as anything, and the quickest to emulate
    print("ready")
    for line in sys.stdin:
        from_ns, until_ns = map(int, line.split())
        time.sleep(max(0, from_ns - time.monotonic_ns()) / 1e9)
        while time.monotonic_ns() < until_ns:
            number * number
    return time.process_time()


def viewers(port, count, every_s):
    """Return how many scenes each was sent."""
    selector, snapshots = selectors.DefaultSelector(), {}
    deadline = time.monotonic() + 60
    while len(snapshots) < int(count):
        try:
            viewer = socket.create_connection(("127.0.0.1", int(port)))
        except ConnectionRefusedError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.5)
            continue
        viewer.sendall(HANDSHAKE)
        if not viewer.recv(65_536).startswith(b"HTTP/1.1 101"):
            raise SystemExit("the scoreboard refused a viewer")
        selector.register(viewer, selectors.EVENT_READ)
        snapshots[viewer] = 0
    selector.register(sys.stdin, selectors.EVENT_READ)
    print("ready")
    pingers, ping_at = cycle(snapshots), 0
    while True:
        if time.monotonic() >= ping_at:
            next(pingers).sendall(PING)
            ping_at = time.monotonic() + float(every_s) / len(snapshots)
        for key, _ in selector.select(ping_at - time.monotonic()):
            if key.fileobj is sys.stdin:
                return list(snapshots.values())
            if not (received := key.fileobj.recv(65_536)):
                raise SystemExit("the scoreboard dropped a viewer")
            snapshots[key.fileobj] += received.count(b'["scene",')


if __name__ == "__main__":
    print(json.dumps({"hog": hog, "viewers": viewers}[sys.argv[1]](*sys.argv[2:])))
