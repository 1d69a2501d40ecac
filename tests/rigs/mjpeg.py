"""A camera on loopback, as a phone's webcam app would serve it."""

import asyncio
import base64
from contextlib import asynccontextmanager, suppress

import cv2


class MjpegServer:
    def __init__(self, picture, frames_per_s, delay_s, content_length, login):
        self.url = ""
        self.paused = False
        """While true, connections stay open and nothing is sent."""
        self.connections = 0
        self._picture = picture
        self._period_s = 1 / frames_per_s
        self._delay_s = delay_s
        self._content_length = content_length
        self._login = login
        self._viewers = set()

    def hang_up(self):
        """Drop every connection, as a phone leaving the network would."""
        for writer in self._viewers:
            writer.transport.abort()
        self._viewers.clear()

    async def greet(self, reader, writer):
        try:
            request = await reader.readuntil(b"\r\n\r\n")
        except (asyncio.IncompleteReadError, ConnectionError):
            writer.close()
            return
        if self._login and base64.b64encode(self._login.encode()) not in request:
            writer.write(b'HTTP/1.0 401 No\r\nWWW-Authenticate: Basic realm="camera"\r\n\r\n')
            writer.close()
            return
        writer.write(
            b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n"
        )
        self.connections += 1
        self._viewers.add(writer)

    async def film(self):
        loop = asyncio.get_running_loop()
        due_s = loop.time()
        while True:
            if self._viewers and not self.paused:
                taken_s, image = loop.time(), self._picture()
                # Off the loop, which may also be running emulated robots.
                _, jpeg = await asyncio.to_thread(
                    cv2.imencode, ".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 80]
                )
                loop.call_at(taken_s + self._delay_s, self._send, jpeg.tobytes())
            due_s = max(due_s + self._period_s, loop.time())
            await asyncio.sleep(due_s - loop.time())

    def _send(self, jpeg):
        length = b"Content-Length: %d\r\n" % len(jpeg) if self._content_length else b""
        part = b"--frame\r\nContent-Type: image/jpeg\r\n" + length + b"\r\n" + jpeg + b"\r\n"
        self._viewers = {writer for writer in self._viewers if not writer.is_closing()}
        for writer in self._viewers:
            if not self.paused and writer.transport.get_write_buffer_size() < len(part):
                writer.write(part)


@asynccontextmanager
async def mjpeg_server(picture, frames_per_s, delay_s, *, content_length=True, login=None):
    """`picture()` is called on the running loop, and its result is sent `delay_s` later."""
    camera = MjpegServer(picture, frames_per_s, delay_s, content_length, login)
    server = await asyncio.start_server(camera.greet, "127.0.0.1", 0)
    camera.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/video"
    filming = asyncio.create_task(camera.film())
    try:
        yield camera
    finally:
        filming.cancel()
        server.close()
        camera.hang_up()
        with suppress(asyncio.CancelledError):
            await filming  # raises whatever `picture` raised
