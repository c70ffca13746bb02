"""Either live family as a service: its server, with a mind that needs no script, and the settings for it."""

from contextlib import asynccontextmanager

from onevoice.local.minds.scripted import Rule
from onevoice.local.realtime import Call, Say
from tests.live.gpt_live_server import GPTLiveServer
from tests.pipeline_script import lines

KEY = "PLANTED-KEY"
ANSWER = "Here you are."


def obliging(calls=None, ears=None):
    """It makes the call that `calls` has for the caller's words, agrees, and says what it is told to."""

    def answer(request):
        if request.forced == "record_answer":
            return Call("record_answer", {"verdict": "yes"})
        if request.forced == "grade_answer":
            return Call("grade_answer", {"verdict": "correct", "answer": request.heard})
        made = (calls or {}).get(request.heard)
        if (
            made
            and request.tool_choice != "none"
            and not any(i.get("name") == made.name for i in request.turn)
        ):
            return made
        return Say(" ".join(dict.fromkeys(lines(request))) or ANSWER)

    return Rule(answer, ears=ears)


@asynccontextmanager
async def service(family, mind):
    if family == "gpt-live":
        async with GPTLiveServer(mind, key=KEY) as server:
            yield server, {"ONEVOICE_PROVIDER": family, "OPENAI_BASE_URL": server.url, "OPENAI_API_KEY": KEY}
        return
    from tests.live.gemini_server import GeminiServer, certificate

    async with GeminiServer(mind, key=KEY) as server:
        settings = {"ONEVOICE_PROVIDER": family, "ONEVOICE_GEMINI_URL": server.url, "GOOGLE_API_KEY": KEY}
        yield server, settings | {"SSL_CERT_FILE": str(certificate())}
