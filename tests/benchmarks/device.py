"""A phone in a room, which speaks Streamlit's own protocol and waits for changes as page.js does."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from dashboard.state.serving import KEY_COOKIE
from tests.benchmarks.classroom import Pupil


class Device(Pupil):
    def __init__(self, address, stack, key, page, link, surface):
        super().__init__(address, stack, cookie=f"{KEY_COOKIE}={key}")
        self.server, self.page, self.link, self.surface_key = urlsplit(address).netloc, page, link, surface
        self.page_hash, self.taps = "", 0
        self.run()

    def run(self, tap=None):
        """Run the page, after any tap, and return the HTML of its surface."""
        message = BackMsg()
        rerun = message.rerun_script
        rerun.page_name, rerun.query_string, rerun.page_script_hash = self.page, self.link, self.page_hash
        if tap:
            self.taps += 1
            report = {"id": "device", "screen": self.data["screen"], "waiting": [[self.taps, tap]]}
            trigger = json.dumps([{"event": "taps", "value": report}])
            rerun.widget_states.widgets.add(id=_make_trigger_id(self.surface, "events"), json_trigger_value=trigger)
        self.socket.send(message.SerializeToString())
        while not (answer := ForwardMsg.FromString(self.socket.recv(timeout=120))).HasField("script_finished"):
            element = answer.delta.new_element
            assert not element.HasField("exception")
            component = element.bidi_component
            if answer.HasField("navigation"):
                self.page_hash = answer.navigation.page_script_hash
            elif component.id.endswith("-page-script"):
                self.room = json.loads(component.json)["room"]
            elif component.id.endswith(f"-{self.surface_key}"):
                self.surface, self.data = component.id, json.loads(component.json)
        return self.data["html"]

    def wait(self):
        """Whether the room changed before the server's longest wait was over."""
        connection = HTTPConnection(self.server, timeout=60)
        connection.request("GET", f"/changes/{self.room['ticket']}?seen={self.room['stamp']}")
        stamp = connection.getresponse().read().decode()
        connection.close()
        return stamp != self.room["stamp"]
