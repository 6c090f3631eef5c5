"""Real servers, carriers and commands, all on loopback."""

import os
import queue
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]
_SERVE = """
import sys
from twisted.internet import reactor
from game.network.servers import serve
print(serve(reactor, sys.argv[1]), flush=True)
reactor.run()
"""


def python(*arguments, home=None, errors=None, interpreter=(sys.executable,)):
    env = {**os.environ, "PYTHONPATH": str(ROOT), **({"BASE_CONTACT_HOME": str(home)} if home else {})}
    command = [*interpreter, *map(str, arguments)]
    return subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=errors, text=True)


class Servers:
    """As a club would run them, with a proxy before the relay that can cut and delay."""

    def __init__(self, delay=0.0, address=None):
        # An address of its own keeps the ports free while it restarts, whatever else is running.
        own = f"127.0.{os.getpid() % 250 + 1}.1" if sys.platform == "linux" else "127.0.0.1"
        self.address = address or own
        self._start()
        name, port = self.address.split(":")
        self._relay, self._delay, self._sockets = (name, int(port) + 1), delay, []
        self._proxy = socket.create_server((name, 0))
        self.mailbox, self.relay = f"ws://{self.address}/v1", f"tcp:{name}:{self._proxy.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def _start(self):
        self._process = python("-c", _SERVE, self.address)
        self.address = self._process.stdout.readline().strip()

    def use_in(self, home):
        home.mkdir(parents=True, exist_ok=True)
        (home / "settings.toml").write_text(
            f'mailbox_server = "{self.mailbox}"\nrelay_server = "{self.relay}"\n'
        )

    def cut(self):
        while self._sockets:
            with suppress(OSError, IndexError), self._sockets.pop() as each:
                each.shutdown(socket.SHUT_RDWR)

    def stop(self):
        self._process.kill()
        self._process.communicate()

    def restart(self):
        self.stop()
        self._start()

    def close(self):
        self._proxy.close()
        self.stop()
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while near := self._proxy.accept()[0]:
                try:
                    far = socket.create_connection(self._relay)
                except OSError:
                    near.close()
                    continue
                self._sockets += [near, far]
                for source, sink in ((near, far), (far, near)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    line = queue.Queue()
                    threading.Thread(target=self._read, args=(source, line), daemon=True).start()
                    threading.Thread(target=self._write, args=(sink, line), daemon=True).start()

    def _read(self, source, line):
        with suppress(OSError):
            while data := source.recv(2**16):
                line.put((time.monotonic() + self._delay / 2, data))  # Each message passes the proxy twice.
        line.put((0, b""))

    def _write(self, sink, line):
        with suppress(OSError):
            for due, data in iter(line.get, (0, b"")):
                time.sleep(max(0, due - time.monotonic()))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)


def until(condition, *peers, seconds=90):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end, [(peer.trouble, peer.fault) for peer in peers]
        for peer in peers:
            peer.poll(0.01)
