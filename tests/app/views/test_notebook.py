"""The routes that notebooks take, without a browser. tests/browser/test_jupyter.py has one."""

import base64
import json
import re

import panel as pn
import pytest
from bokeh.document import Document
from panel.io.state import set_curdoc
from pyviz_comms import Comm

from occurrence_app import App, Lab, plot

START = json.dumps({"id": 7, "action": "start", "arguments": {"address": "", "device": "{}"}})


@pytest.fixture(autouse=True)
def kernel(monkeypatch):
    for module in ("notebook", "view"):
        monkeypatch.setattr(f"occurrence_app.views.{module}.in_notebook", lambda: True)


def test_a_reply_reaches_the_widget_that_vs_code_shows():
    widget, sent = pn.ipywidget(Lab(seed=3)), []
    widget.send = lambda content, buffers=None: sent.append(content.get("payload", ""))
    entries = [["model", {"id": widget.render_bundle["render_items"][0]["root_ids"][0]}]]
    values = {"type": "map", "entries": [*entries, ["data", START]]}
    event = {"type": "event", "name": "data_event", "values": values}
    message = {"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}
    widget._sync_model(None, message | {"event": "jsevent"}, [])
    assert sum("esm_event" in each and "page-lab" in each for each in sent) == 1


def test_a_request_from_one_copy_of_a_page_reaches_the_widgets_of_both():
    lab, documents = Lab(seed=3), [Document(), Document()]
    frame = lab.__panel__()
    for document in documents:
        comm = Comm()
        comm._comm, comm.send = True, lambda *data, **more: None
        document.add_root(frame.get_root(document, comm))
    with set_curdoc(documents[0]):
        frame._handle_msg(START)
    lab.state.noise_ppm = 150
    for document in documents:
        widgets = {each.data.key: each.data for each in document.roots[0].data.widgets}
        assert widgets["noise_ppm"].value == 150


def test_a_page_that_asks_to_be_drawn_again_is_answered_first_and_then_finished(monkeypatch):
    monkeypatch.setattr("occurrence_app.pages.teach.worksheets._TURN", 0.001)
    frame, replies = App().__panel__(), []
    monkeypatch.setattr(type(frame), "send", lambda _, reply: replies.append(reply))
    start = json.loads(START)
    start["arguments"]["query"] = "page=teach&worksheet=3&variants=3"
    frame._handle_msg(json.dumps(start))
    assert not any("failed" in reply for reply in replies)
    assert replies[0]["id"] == 7 and "Making the variants" in replies[0]["html"]
    assert "Print, or save as PDF" in json.dumps(replies[-1])


@pytest.mark.parametrize("in_notebook", [True, False])
def test_only_a_notebook_gets_a_still_picture(in_notebook, monkeypatch):
    monkeypatch.setattr("occurrence_app.views.view.in_notebook", lambda: in_notebook)
    html = plot("posterior", Lab().result).__panel__().still.get("html", "")
    pictures = [base64.b64decode(each) for each in re.findall(r'base64,([^"]+)', html)]
    assert [b"<svg" in each for each in pictures] == [True] * in_notebook


def test_a_cells_output_holds_the_picture_for_readers_without_scripts(monkeypatch):
    monkeypatch.setattr(pn.config, "comms", "ipywidgets")
    output, _ = plot("posterior", Lab().result)._repr_mimebundle_()
    assert "95% interval" in output["image/svg+xml"]
    assert base64.b64encode(output["image/svg+xml"].encode()).decode() in output["text/html"]
