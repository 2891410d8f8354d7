"""The real server, under a path prefix, over HTTP and its websocket."""

import gzip
import json
import re

import pytest
from bokeh.util.token import generate_jwt_token
from browser.driver import running_server
from support.live_client import LiveClient
from support.pages import EVERY_PAGE
from support.visits import get, run
from tornado.httpclient import HTTPClientError
from tornado.iostream import StreamClosedError

from occurrence_app.server.application import LARGEST_MESSAGE

PUBLIC = "https://lab.example.edu"


@pytest.fixture(scope="module")
def url():
    with running_server("--public-url", f"{PUBLIC}/my.lab", prefix="/my.lab") as server:
        yield server.url


@pytest.fixture
def root(url):
    return url.removesuffix("/my.lab/")


def test_the_shell_is_the_same_for_every_link_and_forbids_other_hosts(url):
    shell = get(url)
    others = get(url + "?page=<script>&bokeh-session-id=x"), get(url, Host="lab.example.edu")
    bodies = [each.body for each in (shell, *others)]
    assert len(set(bodies)) == 3  # each has a nonce of its own
    assert len({re.sub(rb'nonce"?[=:] ?"\w+"', b"", body) for body in bodies}) == 1
    assert shell.getheader("Content-Security-Policy").startswith("default-src 'self';")
    assert not re.search(rb"(src|href)=.(http|/)", shell.body)


def test_assets_are_compressed_and_kept_only_under_their_own_version(url):
    [path] = re.findall(r'"(assets/\w+/bokeh.js)"', get(url).body.decode())
    plain, packed = get(url + path), get(url + path, Accept_Encoding="gzip")
    assert gzip.decompress(packed.body) == plain.body
    assert plain.getheader("Content-Type") == "text/javascript"
    assert "immutable" in plain.getheader("Cache-Control")
    assert get(url + "assets/older/bokeh.js").getheader("Cache-Control") == "no-store"


def test_health_answers_with_and_without_the_prefix_and_under_any_name(url, root):
    assert json.loads(get(url + "health").body) == {"status": "ok"}
    assert get(root + "/health", "HEAD", Host="balancer.test").status == 200


@pytest.mark.parametrize("path", ["/", "/my.lab"])
def test_a_near_miss_leads_to_the_app_with_its_query(root, path):
    assert get(f"{root}{path}?seed=3").getheader("Location") == "/my.lab/?seed=3"


@pytest.mark.parametrize(
    "path",
    [
        "/live",
        "/live/ws",
        "/live/metadata",
        "/live/autoload.js",
        "/live/static/x",
        "/static/js/bokeh.min.js",
        "/static/extensions/panel/panel.min.js",
        "/my.lab/static/extensions/panel/../../../etc/x.css",
        "/my.lab/components/occurrence_app.views.frame/Frame/_esm/frame.js",
        "/myxlab/",
        "/my.labs",
        "/my.lab/live",
        "/my.lab/assets/x/../../templates/shell.html",
        "/my.lab/assets/x/js/..%2F..%2F__init__.py",
    ],
)
def test_nothing_else_is_served(root, path):
    assert get(root + path).status == 404


def test_an_unknown_name_gets_an_explanation(url):
    refusal = get(url, Host="other.test")
    assert refusal.status == 403
    assert b"<b>other.test</b>" in refusal.body
    assert b"--public-url" in refusal.body


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "http://other.test"}, {"Origin": "http://other.test", "Host": "other.test"}],
)
def test_another_sites_page_cannot_connect(url, headers):
    with pytest.raises(HTTPClientError, match="403"):
        run(LiveClient(url).connect(**headers))


def test_the_public_page_connects_and_shares_its_own_address(url):
    async def share():
        client = await LiveClient(url).connect(Origin=PUBLIC)
        await client.do("open", query="")
        return await client.do("show_dialog", name="share")

    assert f"{PUBLIC}/my.lab/?page=lab" in run(share())["html"]


def test_naming_a_session_does_not_join_it(url):
    async def twice():
        token = generate_jwt_token("the-same")
        first, second = [await LiveClient(url).connect(token) for _ in range(2)]
        await first.do("open", query="seed=77")
        await second.do("refresh")
        return first, second

    first, second = run(twice())
    assert first.frame != second.frame
    assert "seed=77" in first.page["link"]
    assert "seed=77" not in second.page["link"]


def test_a_value_beyond_its_limit_is_refused_and_markup_stays_text(url):
    async def enter():
        client = await LiveClient(url).start()
        await client.do("set", key="noise_ppm", value="<img src=x>")
        reply = await client.do("set", key="stars", value="1000000000")
        await client.do("ping")
        return reply, client

    reply, client = run(enter())
    assert "stars=" not in reply["link"]
    assert "300,000" in client.widgets["stars"]["problem"]
    assert "<img" not in client.page["html"]


NEW_MODEL = {"type": "object", "name": "Div", "id": "new", "attributes": {"text": "<b>"}}


@pytest.mark.parametrize("sent", ["a script", "a title", "a model", "a document", "too much"])
def test_what_the_page_never_sends_ends_only_that_connection(url, sent, tmp_path):
    (tmp_path / "private.js").write_text("private")

    async def misbehave():
        other, client = await LiveClient(url).start(), await LiveClient(url).start()
        script = {"model": {"id": client.frame}, "attr": "esm", "new": f"{tmp_path}/private.js"}
        edits = {
            "a script": {"kind": "ModelChanged", **script},
            "a title": {"kind": "TitleChanged", "title": "changed"},
            "a model": {"kind": "RootAdded", "model": NEW_MODEL},
        }
        with pytest.raises((ConnectionError, StreamClosedError)):
            if sent in edits:
                client.send("PATCH-DOC", {"events": [edits[sent]]})
            elif sent == "a document":
                client.send("PUSH-DOC", {"doc": await client.pull() | {"roots": []}})
            else:
                await client.do("ping", padding="x" * LARGEST_MESSAGE)
            await client.next_reply()
        return await other.do("set", key="seed", value="5")

    assert "seed=5" in run(misbehave())["link"]


def test_a_hidden_truth_has_no_widget_in_the_browser(url):
    async def visit():
        client = await LiveClient(url).start("hide_truth=1")
        await client.widget("stars")
        return client.widgets

    assert "rate" not in run(visit())


def test_the_largest_upload_fits_in_a_message(url):
    async def send():
        client = await LiveClient(url).start()
        return await client.do("ping", padding="x" * (20 * 2**20 * 4 // 3))

    assert run(send())["id"] == 2


def test_a_link_cannot_name_a_file_on_the_server(url, tmp_path):
    (tmp_path / "private.toml").write_text('format = 1\ntitle = "Secret title"\n')
    html = run(LiveClient(url).start(f"preset={tmp_path}/private.toml")).page["html"]
    assert "There is no preset" in html
    assert "Secret title" not in html


def test_a_jobs_progress_arrives_unasked(url):
    async def repeat():
        client = await LiveClient(url).start("view=repeats")
        await client.do("repeat")
        while 'data-testid="coverage"' not in client.page["html"]:
            assert (await client.next_reply())["id"] is None

    run(repeat())


def test_the_widgets_under_more_reach_the_browser_only_once_it_is_opened(url):
    async def visit():
        client = await LiveClient(url).start("seed=3")
        seen = [set(client.widgets)]
        await client.do("unfold")
        seen.append(set(client.widgets))
        await client.do("open", query="page=sources")
        client.widgets.clear()
        await client.do("open", query="page=lab")
        return [*seen, set(client.widgets)]

    folded, unfolded, second_visit = run(visit())
    assert folded == {"preset", "noise_ppm", "season_days", "gap_fraction", "valley_strength"}
    assert {"stars", "seed", "prior_rate"} < unfolded
    assert second_visit == folded


def test_every_page_answers_its_widgets_when_served(url):
    """Only a served page paces its requests, so the tests without a server cannot see this."""

    async def visit(link):
        client = await LiveClient(url).start(link)
        await client.do("unfold")
        for key, widget in list(client.widgets.items()):
            assert "link" in await client.do("set", key=key, value=str(widget["value"])), link
        client.close()
        return len(client.widgets)

    assert sum(run(visit(link)) for link in EVERY_PAGE) > len(EVERY_PAGE)
