"""The route at which a browser waits for its room to change. Waiting takes no thread and no run of the page."""

import asyncio
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from analysis.library.database import LibraryError
from dashboard.state.rooms import Rooms

_LONGEST_WAIT = 10  # seconds; each new request shows that the browser is still there
_SECONDS_BETWEEN_LOOKS = 0.1  # another process may change a room, so one task looks for all who wait


class Changes:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._waiting: dict[asyncio.Future[str], tuple[str, str, str]] = {}  # for each: code, member and stamp
        self._looking: asyncio.Task[None] | None = None

    async def answer(self, request: Request) -> Response:
        """Answers with the room's stamp once that differs from the one that the browser has `seen`."""
        stamp = request.query_params.get("seen", "")
        holder = None
        with suppress(LibraryError):
            holder = await asyncio.to_thread(self._rooms.heard_from, request.path_params["ticket"])
        if holder is None:
            return PlainTextResponse("No room has this ticket.", 404)
        changed = asyncio.get_running_loop().create_future()
        self._waiting[changed] = (*holder, stamp)
        if self._looking is None or self._looking.done():
            self._looking = asyncio.create_task(self._look())
        try:
            with suppress(TimeoutError):
                stamp = await asyncio.wait_for(changed, _LONGEST_WAIT)
        finally:
            del self._waiting[changed]
        return PlainTextResponse(stamp, headers={"cache-control": "no-store"})

    async def _look(self) -> None:
        while waiting := dict(self._waiting):
            with suppress(LibraryError):
                codes = list({code for code, *_ in waiting.values()})
                rooms = await asyncio.to_thread(self._rooms.outlines, codes)
                for changed, (code, member, seen) in waiting.items():
                    stamp = rooms[code].stamp(member) if code in rooms else "expired"
                    if stamp != seen and not changed.done():
                        changed.set_result(stamp)
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
