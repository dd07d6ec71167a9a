"""Serves a folder as the model hub would, and can break off, stall or send wrong bytes."""

import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        hub.requests.append((name, start))
        data = memoryview(hub.replaced.get(name) or (hub.folder / name).read_bytes())[start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        with contextlib.suppress(OSError):
            self.wfile.write(data[: hub.stops_after])
        if len(data) > (hub.stops_after or len(data)):
            hub.hangs_up.wait(30)

    def log_message(self, *_):
        pass


class MockHub(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.address = folder, f"http://127.0.0.1:{self.server_port}"
        self.requests, self.replaced, self.stops_after = [], {}, None
        self.hangs_up = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.hangs_up.set()
        self.shutdown()
        self.server_close()
