"""The one web page, which is the same for every link, and the answers to other requests.

Panel's own page would build a session that the websocket, on another worker, must build again.
"""

import re
import secrets
from typing import Any

from bokeh.util.token import generate_jwt_token, generate_session_id
from tornado.web import Application, HTTPError, RequestHandler

from ..bundle import POLICY
from ..session.rendering import templates
from .addresses import Addresses
from .assets import TYPES, assets, assets_version, compressed, libraries
from .listening import is_crowded


def shell_application(addresses: Addresses) -> Application:
    prefix = re.escape(addresses.prefix)
    routes: list[Any] = [
        (f"{prefix}/", _Shell),
        (f"{prefix}/assets/([^/]+)/(.+)", _Asset),
        (f"(?:{prefix})?/health", _Health),
        (f"(?:/|{prefix})", _Entrance),
    ]
    return Application(routes, default_handler_class=_Handler, addresses=addresses)


class _Handler(RequestHandler):
    def set_default_headers(self) -> None:
        self.nonce = secrets.token_hex(16)
        self.set_header("Content-Security-Policy", POLICY.format(nonce=self.nonce))
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-store")
        if is_crowded():
            self.set_header("Connection", "close")

    def compute_etag(self) -> None:
        return None

    def head(self, *parts: str) -> None:
        self.get(*parts)

    def get(self, *parts: str) -> None:
        self.refuse(403 if "Upgrade" in self.request.headers else 404)

    def refuse(self, status: int) -> None:
        self.set_status(status)
        page, addresses = templates.get_template("refusal.html"), self.settings["addresses"]
        self.write(page.render(status=status, host=self.request.host, addresses=addresses))


class _Shell(_Handler):
    def get(self, *parts: str) -> None:
        if not self.settings["addresses"].allows_host(self.request.host):
            return self.refuse(403)
        page = templates.get_template("shell.html").render(
            assets=f"assets/{assets_version()}",
            libraries=libraries(),
            modules=[name for name in assets() if name.startswith("js/")],
            token=_TOKEN,
            nonce=self.nonce,
        )
        return self.write(page)


class _Asset(_Handler):
    def get(self, *parts: str) -> None:
        version, name = parts
        if name not in assets():
            raise HTTPError(404)
        self.set_header("Content-Type", TYPES.get(name.rpartition(".")[2], "text/plain"))
        self.set_header("Vary", "Accept-Encoding")
        if version == assets_version():
            self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        packed = "gzip" in self.request.headers.get("Accept-Encoding", "")
        if packed:
            self.set_header("Content-Encoding", "gzip")
        self.write(compressed(name) if packed else assets()[name])


class _Entrance(_Handler):
    """The shell's links are relative, so its address must be the prefix with a final slash."""

    def get(self, *parts: str) -> None:
        query = f"?{self.request.query}" if self.request.query else ""
        self.redirect(f"{self.settings['addresses'].prefix}/{query}")


class _Health(_Handler):
    def get(self, *parts: str) -> None:
        self.write({"status": "ok"})


# Bokeh's script insists on a token. The gate takes no notice of it.
_TOKEN = generate_jwt_token(generate_session_id())
