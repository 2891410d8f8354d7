"""A lecturer and a class, as tabs without a browser."""

import json
import re
from itertools import count

from support.live_client import LiveClient
from support.tab import Tab
from support.waiting import until

_SERIALS = count(1)


def shows(tab, condition):
    """Redraw, as the room's watcher would, until `condition()` holds."""
    until(lambda: tab.do("refresh") and condition(), 20)
    return tab


def bars(lecturer):
    rows = re.findall(r'<th scope="row">.*?</tr>', lecturer.html, re.S)
    return [[int(n) for n in re.findall(r"</span> (\d+)</td>", row)] for row in rows]


async def heard(client, pattern):
    """Wait until a live client's page matches `pattern`."""
    while not (found := re.search(pattern, client.page["html"])):
        await client.next_reply()
    return found


async def open_room(url, query=""):
    """A lecturer on a real server, and the query of the students' link."""
    lecturer = await LiveClient(url).start(query)
    await lecturer.do("open_room")
    invitation = (await heard(lecturer, r"room=[A-Z]+"))[0]
    await lecturer.do("hide_invitation")
    return lecturer, invitation


class Lecturer(Tab):
    def open_room(self):
        self.do("open_room")
        shows(self, lambda: self.text("room-link"))
        self.invitation = self.text("room-link").removeprefix("http://localhost/")
        return self.do("hide_invitation").settled()

    def settled(self):
        return shows(self, lambda: not self.session.host.busy)

    def key(self, name):
        """What the clicker's key "on" or "back" does: its label, and its action or its link."""
        tag, label = re.search(
            rf'(<\w+ id="step-{name}"[^>]*>).*?</kbd> (.*?)<', self.html
        ).groups()
        return label, re.search(r'(?:data-action|href)="(.*?)"', tag)[1].replace("&amp;", "&")

    def click(self, name="on"):
        target = self.key(name)[1]
        (self.do("open", query=target) if target.startswith("?") else self.do(target)).settled()
        return self

    def counts(self, votes):
        return shows(self, lambda: self.text("votes") == str(votes))

    def phone(self, **stores):
        phone = Phone(self.invitation, **stores)
        return shows(phone, lambda: phone.page.loaded)

    def results(self, **room):
        self.do("download_votes", **room)
        if "download" not in self.reply:
            # The store asks for one redraw when it has the results, and never for another.
            until(lambda: all(task.done() for task, _ in self.session.host._tasks), 20)
            self.do("refresh")
        pieces = []
        while (piece := self.reply["download"]["piece"]) is not None:
            pieces.append(piece)
            self.do("refresh")
        return "".join(pieces).removeprefix("\N{BYTE ORDER MARK}")


class Phone(Tab):
    """`heard` is every reply that the server has sent it."""

    heard = ""

    def do(self, action, /, **arguments):
        super().do(action, **arguments)
        self.heard += json.dumps(self.reply, ensure_ascii=False)
        return self

    def ballot(self, value=""):
        """The vote as the browser would send it, after storing it in the outbox."""
        self.do("refresh")
        outbox, round_ = re.search(r'data-outbox="(.*?)" data-round="(.*?)"', self.html).groups()
        vote = {"round": round_, "value": str(value), "serial": str(next(_SERIALS))}
        self.stores["device"][outbox] = json.dumps(vote)
        return vote

    def send(self, vote):
        self.do("vote", **vote)
        return shows(self, lambda: not self.page.sending)

    def vote(self, value=""):
        return self.send(self.ballot(value))
