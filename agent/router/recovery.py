"""G3, when the model fails: ask again, then a fresh socket, then the next provider, then an apology."""

from onevoice.router.commands import Connect, Disconnect, HangUp
from onevoice.router.conversation import Conversation
from onevoice.router.responses import Responses
from onevoice.router.scene import Scene

# What is tried after each failure in a row: whether on a fresh socket, and after how long.
LADDER = ((False, 0.0), (False, 0.4), (True, 0.0), (False, 0.5), (True, 0.5), (True, 2.0))
PATIENCE = 10.0  # with one provider's failures, however few they are
FORGIVEN_AFTER = 30.0


class Recovery:
    def __init__(self, scene: Scene, conversation: Conversation, responses: Responses) -> None:
        self._scene, self._conversation, self._responses = scene, conversation, responses
        self.providers = 1
        self._provider = 0
        self._rung = self.failures = 0
        self._first_at = self._last_at = self._next_at = scene.now
        self.linked_at = scene.now

    @property
    def ready(self) -> bool:
        return self._scene.linked and self._scene.reached(self._next_at)

    def succeeded(self) -> None:
        self._rung = 0

    def failed(self, what: str, *, socket: bool = False, provider: bool = False) -> None:
        """`socket` and `provider` say what cannot be trusted any more."""
        scene = self._scene
        if scene.closed or not scene.linked:
            return
        scene.repaired(what)
        self.failures += 1
        if self._rung == 0 or scene.now - self._last_at > FORGIVEN_AFTER:
            self._rung, self._first_at = 0, scene.now
        self._last_at = scene.now
        rungs = [n for n in range(self._rung, len(LADDER)) if LADDER[n][0] or not socket]
        if rungs and not provider and scene.now - self._first_at <= PATIENCE:
            fresh, pause = LADDER[rungs[0]]
            self._rung = rungs[0] + 1
        elif self._provider + 1 < self.providers:
            fresh, pause = True, 0.0
            self._provider, self._rung = self._provider + 1, 0
            scene.repaired("next_provider")
        else:
            self._responses.lose()
            scene.do(Disconnect())
            scene.do(HangUp("model_failed", apologise=True))
            scene.closed = True
            return
        self._next_at = scene.now + pause
        if fresh:
            self.unlink()

    def unlink(self) -> None:
        self._scene.linked, self._scene.speaking_since = False, None
        self._responses.lose()
        self._scene.do(Disconnect())

    def at_rest(self) -> None:
        """Renews a socket that has grown old, or whose context makes each response dear."""
        scene, limits = self._scene, self._scene.limits
        first, latest = self._responses.context or (0, 0)
        due = latest > max(limits.context_tokens, 1.5 * first) or scene.reached(
            self.linked_at + limits.renew_after
        )
        # The caller's last words may still be on their way.
        last = (
            next(
                (i for i in reversed(self._conversation.items.values()) if getattr(i, "role", "") == "user"),
                None,
            )
            if due
            else None
        )
        heard = (
            last is None or last.id in scene.words or scene.reached(scene.turn.at + limits.transcript_wait)
        )
        if scene.linked and due and heard:
            self.unlink()

    def advance(self) -> None:
        scene = self._scene
        if not scene.linked and not scene.closed and scene.reached(self._next_at):
            scene.linked, self.linked_at = True, scene.now
            scene.do(Connect(self._provider, self._conversation.restart()))
