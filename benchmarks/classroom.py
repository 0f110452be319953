"""A hundred students on loopback. Each speaks Streamlit's protocol, without a browser."""

import asyncio
import random
import statistics
import time
from collections.abc import Iterator
from urllib.parse import urlsplit

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from tests.browser.driver import serve
from viz.exports.assets import PLAYER
from viz.shell.assets import PLOTLY, STYLES, folder

from .measure import Line, duration

STUDENTS = 100
SECONDS_BETWEEN_CHANGES = 20
LONGEST_WAIT = 120
MEGABYTE = 2**20
ASSETS = [
    PLOTLY,
    STYLES,
    *(
        f"player/{path.relative_to(PLAYER).as_posix()}"
        for path in PLAYER.rglob("*.js")
        if "export" not in path.parts
    ),
]


def lines(minutes: float) -> Iterator[Line]:
    with serve() as address:
        [server] = [
            child for child in psutil.Process().children() if "streamlit" in child.cmdline()
        ]
        joins, errors, memory = asyncio.run(_lesson(address, server, 60 * minutes))
    p95, peak = float(np.percentile(joins[1:], 95)), max(memory)
    result = f"{errors} errors"
    yield Line(
        f"{STUDENTS} students join at once, p95",
        duration(p95),
        f"{duration(joins[0])} alone",
        result,
        "≤ 5 s, no errors",
        p95 <= 5 and not errors,
    )
    *_, third, last = (statistics.mean(part) for part in np.array_split(np.array(memory), 4))
    growth = f"{last / third - 1:+.1%} from the third quarter to the last"
    what = f"Server memory over {minutes:g} minutes of changing settings"
    yield Line(
        what,
        f"{peak:.0f} MB at most",
        f"{memory[0]:.0f} MB at the start",
        growth,
        "< 1 GB, flat",
        peak < 1024 and last < 1.03 * third,
    )


async def _lesson(
    address: str, server: psutil.Process, seconds: float
) -> tuple[list[float], int, list[float]]:
    """The lecturer opens the link first, twice, so that the second time is the baseline."""
    await _student(address, [], 0, 0)
    joins: list[float] = []
    await _student(address, joins, 0, 0)
    students = asyncio.gather(
        *(_student(address, joins, seconds, seed) for seed in range(STUDENTS)),
        return_exceptions=True,
    )
    memory = []
    while not students.done():
        memory.append(server.memory_info().rss / MEGABYTE)
        await asyncio.sleep(0.5)
    return joins, sum(outcome is not None for outcome in students.result()), memory


async def _student(address: str, joins: list[float], seconds: float, seed: int) -> None:
    """Joining ends when the board and the player's own files have arrived."""
    start, choose = time.perf_counter(), random.Random(seed)
    stream = f"{address.replace('http', 'ws')}/_stcore/stream"
    async with connect(
        stream, max_size=None, ping_interval=None, proxy=None, open_timeout=LONGEST_WAIT
    ) as socket:
        message = BackMsg()
        message.rerun_script.query_string = "data=moons&noise=0.3"
        pictured = asyncio.Event()
        running = asyncio.create_task(_run(socket, message, pictured))
        await asyncio.wait_for(pictured.wait(), LONGEST_WAIT)
        await _download(address)
        joins.append(time.perf_counter() - start)
        eta = message.rerun_script.widget_states.widgets.add(id=await running)
        while (left := start + seconds - time.perf_counter()) > 0:
            await asyncio.sleep(min(left, choose.uniform(0, 2 * SECONDS_BETWEEN_CHANGES)))
            eta.double_value = round(choose.uniform(0.01, 1), 5)
            if time.perf_counter() < start + seconds:
                await _run(socket, message, asyncio.Event())


async def _run(socket: ClientConnection, message: BackMsg, pictured: asyncio.Event) -> str:
    """Ask for the page, and wait until it is complete. Return the name of the η widget."""
    await socket.send(message.SerializeToString())
    eta = ""
    while True:
        received = await asyncio.wait_for(socket.recv(decode=False), LONGEST_WAIT)
        answer = ForwardMsg.FromString(received)
        element = answer.delta.new_element
        if element.HasField("exception") or element.HasField("alert"):
            raise RuntimeError("The page failed.")
        if element.number_input.label == "Rate η":
            eta = element.number_input.id
        if '"board": "' in element.bidi_component.json:
            pictured.set()
        if answer.HasField("script_finished"):
            if not pictured.is_set():
                raise RuntimeError("The page had no picture.")
            return eta


async def _download(address: str) -> None:
    """All the assets over one connection, compressed as a browser would ask for them."""
    url = urlsplit(address)
    reader, writer = await asyncio.open_connection(url.hostname, url.port)
    for asset in ASSETS:
        ending = "Connection: close\r\n" if asset == ASSETS[-1] else ""
        request = (
            f"GET /{folder()}/{asset} HTTP/1.1\r\nHost: {url.netloc}\r\nAccept-Encoding: gzip\r\n"
        )
        writer.write(f"{request}{ending}\r\n".encode())
    answers = await asyncio.wait_for(reader.read(), LONGEST_WAIT)
    writer.close()
    if answers.count(b"HTTP/1.1 200 OK") != len(ASSETS):
        raise RuntimeError("An asset was not served.")
