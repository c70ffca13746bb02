"""Who may use the console.

A browser sends requests here for any site that asks it to, even under a name that the site has pointed at
this machine. Without a token, only loopback names are answered. With one, such a site lacks the cookie.
"""

import hmac
import ipaddress
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from aiohttp import web

from onevoice.console.refusal import Refused
from onevoice.errors import Problem

COOKIE = "onevoice_console"
SESSION_SECONDS = 12 * 3600
MOST_SESSIONS = 1000  # beyond which the oldest ends
SHORTEST_TOKEN = 24
SIGN_IN = "/api/session"
PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")
ADVICE = "ONEVOICE_CONSOLE_TOKEN to the output of `openssl rand -hex 24`"


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host.lower() == "localhost"


@dataclass(frozen=True)
class _Session:
    token: str  # with which it began
    until: float


class Guard:
    """Sessions are kept in memory, so that signing out ends one, and so does a restart with a new token."""

    def __init__(self, host: str, token: str | None, supervisors: Mapping[str, str] | None = None) -> None:
        """`supervisors` has their tokens by name. Each admits to all that `token` does."""
        self._names = {own: name for name, own in (supervisors or {}).items()}
        self._tokens = [*filter(None, [token]), *(supervisors or {}).values()]
        if not self.locked and not is_loopback(host):
            raise Problem(f"other machines could read every call at {host!r}. First set {ADVICE}")
        if token is not None and len(token) < SHORTEST_TOKEN:
            raise Problem(f"a token of under {SHORTEST_TOKEN} characters could be guessed. Set {ADVICE}")
        for own, name in self._names.items():
            if len(own) < SHORTEST_TOKEN or self._tokens.count(own) > 1:
                raise Problem(
                    f"ONEVOICE_SUPERVISORS: {name} needs a token that nobody else has, of {SHORTEST_TOKEN} "
                    "characters or more. Use the output of `openssl rand -hex 24`"
                )
        self._sessions: dict[str, _Session] = {}  # by cookie

    @property
    def locked(self) -> bool:
        return bool(self._tokens)

    def supervisor(self, request: web.Request) -> str | None:
        """The name of whoever has made the request, if they are a supervisor."""
        return self._names.get(self._token_given(request) or self._token_of_session(request) or "")

    def admit(self, request: web.Request) -> None:
        headers = request.headers
        if not self.locked and (
            not is_loopback(_split(f"//{request.host}")[0]) or any(name in headers for name in PROXY_HEADERS)
        ):
            raise Refused(403, f"the console answers only on this machine. For any other, set {ADVICE}")
        # Another site may link to the page, which holds nothing and does nothing by itself.
        link = (request.method, request.path, headers.get("Sec-Fetch-Dest")) == ("GET", "/", "document")
        origin = headers.get("Origin")
        if (headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin") and not link) or (
            origin is not None and _split(origin)[1] != request.host.lower()
        ):
            raise Refused(403, "only the console's own page may ask for this")
        # No form can send this type, and another site's script would have to ask leave first.
        if request.method not in ("GET", "HEAD") and request.content_type != "application/json":
            raise Refused(415, "the request's Content-Type should be application/json")
        private = request.path.startswith("/api/") and request.path != SIGN_IN
        if private and self.locked and not (self._token_given(request) or self._token_of_session(request)):
            raise Refused(401, "sign in with the console's token")

    async def sign_in(self, request: web.Request) -> web.Response:
        if not (token := self._token_given(request)):
            raise Refused(401, "that is not the console's token")
        self._sessions.pop(request.cookies.get(COOKIE, ""), None)
        self._sessions[cookie := secrets.token_urlsafe()] = _Session(token, time.time() + SESSION_SECONDS)
        if len(self._sessions) > MOST_SESSIONS:
            del self._sessions[next(iter(self._sessions))]
        response = web.json_response({})
        response.set_cookie(
            COOKIE,
            cookie,
            max_age=SESSION_SECONDS,
            httponly=True,
            samesite="Strict",
            secure=request.headers.get("Origin", "").startswith("https:"),
        )
        return response

    async def sign_out(self, request: web.Request) -> web.Response:
        self._sessions.pop(request.cookies.get(COOKIE, ""), None)
        response = web.json_response({})
        response.del_cookie(COOKIE)
        return response

    def _token_given(self, request: web.Request) -> str | None:
        given = request.headers.get("Authorization", "")
        return next((token for token in self._tokens if _same(given, f"Bearer {token}")), None)

    def _token_of_session(self, request: web.Request) -> str | None:
        session = self._sessions.get(request.cookies.get(COOKIE, ""))
        return session.token if session and session.until > time.time() else None


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(_bytes(given), _bytes(expected))


def _bytes(header: str) -> bytes:
    return header.encode(errors="surrogateescape")


def _split(url: str) -> tuple[str, str]:
    """The host, without and with its port."""
    with suppress(ValueError):
        parts = urlsplit(url)
        return parts.hostname or "", parts.netloc.lower()
    return "", ""
