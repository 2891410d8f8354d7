"""A light stand-in for a browser, which speaks the server's real websocket protocol."""

import json
from itertools import count

from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

_MOVES = {"set": {}, "slide": {"slid": "yes"}}


class BokehClient:
    """Enough of Bokeh's protocol for any Panel app."""

    def __init__(self, url):
        self.url = url

    async def open_socket(self, path, token, **headers):
        """Join a session, and return its document."""
        request = HTTPRequest(
            "ws" + self.url.removeprefix("http") + path,
            headers={"Origin": "/".join(self.url.split("/")[:3])} | headers,
            connect_timeout=120,
            request_timeout=120,
        )
        self.socket = await websocket_connect(
            request, subprotocols=["bokeh", token], compression_options={}
        )
        self.socket.protocol.set_nodelay(True)  # as browsers do
        await self.receive("ACK")
        document = await self.pull()
        self.send("PATCH-DOC", {"events": [self.event("document_ready")]})
        return document

    async def pull(self):
        self.send("PULL-DOC-REQ", {})
        return (await self.receive("PULL-DOC-REPLY"))["doc"]

    def send(self, kind, content, **header):
        for part in ({"msgid": "m", "msgtype": kind, **header}, {}, content):
            self.socket.write_message(json.dumps(part))

    async def receive(self, kind):
        """The content of the next message but an acknowledgement, which must be of this `kind`."""
        while True:
            header, _, content = [json.loads(await self._read()) for _ in range(3)]
            for _ in range(2 * header.get("num_buffers", 0)):
                await self._read()
            if header["msgtype"] != "OK":
                assert header["msgtype"] == kind, content
                return content

    async def _read(self):
        if (part := await self.socket.read_message()) is None:
            raise ConnectionError("The server closed the connection.")
        return part

    def close(self):
        self.socket.close()

    @staticmethod
    def event(name, **values):
        data = {"type": "event", "name": name, "values": _as_map(values)}
        return {"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": data}


class LiveClient(BokehClient):
    """`page` holds the latest of all that the server has sent, and `widgets` their attributes."""

    def __init__(self, url):
        super().__init__(url)
        self.page, self.widgets = {}, {}
        self._by_data, self._replies, self._numbers = {}, [], count(1)

    async def connect(self, token="unused", **headers):
        self.frame = (await self.open_socket("live/ws", token, **headers))["roots"][0]["id"]
        return self

    async def start(self, query=""):
        await self.connect()
        await self.do("start", address=self.url, query=query, tab="{}", device="{}")
        return self

    async def do(self, action, /, **arguments):
        """Perform an action, or "set" or "slide" the widget `key`, and wait for the reply."""
        number = next(self._numbers)
        if action in _MOVES:
            model = (await self.widget(arguments["key"]))["model"]
            action, arguments = "enter", arguments | _MOVES[action]
        else:
            model = self.frame
        data = json.dumps({"id": number, "action": action, "arguments": arguments})
        event = self.event("data_event", model={"id": model}, data=data)
        self.send("PATCH-DOC", {"events": [event]})
        while (reply := await self.next_reply())["id"] != number:
            pass
        return reply

    async def widget(self, key):
        if key not in self.widgets:
            await self.do("unfold")
        while key not in self.widgets:
            await self._take_patch()
        return self.widgets[key]

    async def next_reply(self):
        """The server also sends replies unasked, as a job goes on."""
        while not self._replies:
            await self._take_patch()
        reply = json.loads(self._replies.pop(0))
        if reply.get("failed"):
            raise RuntimeError("The server failed to answer.")
        self.page |= reply
        if reply.get("lines"):
            lines = self.page["html"].split("\n")
            for number, line in reply["lines"].items():
                lines[int(number)] = line
            self.page["html"] = "\n".join(lines)
        return reply

    async def _take_patch(self):
        for event in (await self.receive("PATCH-DOC"))["events"]:
            if event["kind"] == "MessageSent":
                self._replies.append(dict(event["msg_data"]["values"]["entries"])["data"])
            elif event.get("attr") == "widgets":
                for model in event["new"]:
                    if data := model.get("attributes", {}).get("data"):
                        widget = data["attributes"] | {"model": model["id"]}
                        self.widgets[widget["key"]] = self._by_data[data["id"]] = widget
            elif widget := self._by_data.get(event.get("model", {}).get("id")):
                widget[event["attr"]] = event["new"]


def _as_map(values):
    return {"type": "map", "entries": list(values.items())}
