"""Telling whoever made a call what became of it."""

from onevoice.router.commands import AnswerPage
from onevoice.router.conversation import Conversation
from onevoice.router.lane import Job
from onevoice.router.scene import Scene


class Outputs:
    def __init__(self, scene: Scene, conversation: Conversation) -> None:
        self._scene, self.conversation = scene, conversation

    def give(self, job: Job, text: str, *, news: bool, status: str = "done") -> str:
        if job.page:
            self._scene.do(AnswerPage(job.page, status, text))
            job.page = None
        failed = status not in ("done", "held", "repeat", "running")
        return self.conversation.answer(job.id, job.name, job.json, text, news=news, failed=failed)

    def refuse(self, job: Job, why: str, text: str, *, news: bool = True, setback: bool = True) -> None:
        scene = self._scene
        secret = bool(scene.rules.proved_by(job.name))
        scene.log(
            "tool_refused", id=job.id, name=job.name, why=why, arguments=dict(job.arguments), secret=secret
        )
        scene.turn.setback |= setback and news
        self.give(job, text, news=news, status=why)
