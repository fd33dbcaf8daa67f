"""The page that is current, and what its buttons do."""

from collections.abc import Sequence
from typing import TypeVar

from werkzeug.datastructures import MultiDict

from groundrules.model.interview import Topic
from groundrules.session.dialogue import Dialogue
from groundrules.session.gate import menu
from groundrules.session.outcome import Stop
from groundrules.system.errors import GroundrulesError
from groundrules.web.asking import Asking, go_back
from groundrules.web.fields import Controls
from groundrules.web.reviewing import Reviewing

Sent = MultiDict[str, str]
_Choice = TypeVar("_Choice")


class Form:
    """Each page has a serial number, and only the current one is taken."""

    def __init__(self, dialogue: Dialogue) -> None:
        self.dialogue, self.session = dialogue, dialogue.session
        self.reviewing = Reviewing(self.session)
        self.asking: Asking | None = None
        self.topics: Sequence[Topic] = ()  # while their list is open
        self.errors: dict[str, str] = {}
        self.notices: list[str] = []
        self.serial = 0
        self._turn_page()

    @property
    def unavailable(self) -> dict[str, str]:
        """The menu's options, each with the reason why it cannot be chosen, if there is one."""
        return {way.name: way.hindrance for way in menu.ways(self.dialogue.gate_result)}

    def submit(self, sent: Sent) -> None:
        self.errors, self.notices = {}, []
        action = sent.get("action", "")
        try:
            if self.topics:
                self._on_topics(action)
            elif self.asking:
                self._on_questions(self.asking, action, sent)
            elif self.dialogue.stop is Stop.REVIEW:
                self._on_review(action, sent)
            elif reason := self.unavailable.get(action, "there is no such option"):
                self.notices.append(f"That is unavailable: {reason}.")
            else:
                self.dialogue.choose(action)
        except GroundrulesError as error:
            self.notices.append(str(error))
        self._turn_page()

    def _on_topics(self, action: str) -> None:
        topic, self.topics = _chosen(self.topics, "topic", action), ()
        if topic and topic.available:
            self.dialogue.call_up(topic.question)

    def _on_questions(self, asking: Asking, action: str, sent: Sent) -> None:
        controls = [
            Controls(frozenset(sent.getlist(f"choice-{n}")), sent.get(f"text-{n}", "").replace("\r\n", "\n"))
            for n in range(len(asking.fields))
        ]
        errors = asking.hold(controls)
        if errors and action in ("next", "assume-rest", "refresh"):
            self.errors = errors
        elif action == "next":
            if asking.take(controls):
                self.notices.append("Your answers so far are taken. They changed what follows, so look at it again.")
        elif action == "assume-rest":
            asking.take_touched(controls)
            self.dialogue.assume_the_rest()
        else:
            self._navigate(action)

    def _on_review(self, action: str, sent: Sent) -> None:
        offer = _chosen(self.reviewing.shown.offers, "offer", action)
        is_as_shown = self.reviewing.tick(sent.getlist("file"))
        if offer:
            self.dialogue.take(offer[0])
        elif action != "write":
            self._navigate(action)
        elif self.reviewing.shown.changes and not sent.getlist("file"):
            self.notices.append("No file is ticked.")
        elif is_as_shown:
            self.dialogue.write(self.reviewing.ticked)
        else:
            self.notices.append(
                "Nothing is written yet: your ticks changed other files. Check these diffs, then write."
            )

    def _navigate(self, action: str) -> None:
        if action == "back":
            go_back(self.dialogue)
        elif action == "topics":
            self.topics = self.session.topics()
        elif action == "leave":
            self.dialogue.leave()

    def _turn_page(self) -> None:
        self.serial += 1
        self.asking = Asking(self.dialogue) if self.dialogue.stop is Stop.QUESTIONS else None
        if self.dialogue.stop is Stop.REVIEW:
            self.reviewing.reload()
        if not self.dialogue.is_over:  # the command prints those that are left
            self.notices += self.session.warnings
            self.session.warnings.clear()


def _chosen(choices: Sequence[_Choice], kind: str, action: str) -> _Choice | None:
    return next((choice for place, choice in enumerate(choices) if action == f"{kind}-{place}"), None)
