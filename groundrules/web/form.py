"""Keeps the current page, and turns its buttons into the navigator's moves."""

from collections.abc import Sequence
from typing import TypeVar

from werkzeug.datastructures import MultiDict

from groundrules.model.interview import Topic
from groundrules.session import evidence_view
from groundrules.session.gate import menu
from groundrules.session.navigator import Navigator
from groundrules.session.outcome import Stop
from groundrules.system.errors import GroundrulesError
from groundrules.web.asking import Asking, go_back
from groundrules.web.fields import Controls
from groundrules.web.reviewing import Reviewing
from groundrules.web.rows import ListEdits
from groundrules.web.waiting import Waiting

Sent = MultiDict[str, str]
_Choice = TypeVar("_Choice")
_WAYS_OUT = ("back", "topics", "leave")  # these would drop a path that is typed and not yet ticked


class Form:
    """Each page has a serial number, and only the current one is taken."""

    def __init__(self, navigator: Navigator) -> None:
        self.navigator, self.session = navigator, navigator.session
        self.reviewing = Reviewing(self.session)
        self.asking: Asking | None = None
        self.waiting: Waiting | None = None  # while it is there, only its thread may touch the session
        self.headline = ""
        self.edits = ListEdits()
        self.topics: Sequence[Topic] = ()  # while their list is open
        self.errors: dict[str, str] = {}
        self.notices: list[str] = []
        self.remark = ""  # typed for the agent, and not yet sent to it
        self.serial = 0
        self.unsubmitted: Sent | None = None  # the page's controls as the browser last reported them
        self._reported_at = 0.0
        self._turn_page()

    @property
    def unavailable(self) -> dict[str, str]:
        """Give the menu's options, each with the reason why it cannot be chosen, if there is one."""
        assert self.session.gate
        return {choice.name: choice.hindrance for choice in menu.choices(self.session.gate.result)}

    def hold(self, sent: Sent) -> None:
        """Keep what is ticked and typed without turning the page, so that a reload shows it again."""
        moment = sent.get("at", 0.0, type=float)
        if moment >= self._reported_at and not self.topics:  # reports can overtake one another
            self.unsubmitted, self._reported_at = sent, moment
            if self.asking:
                self.remark = _remark_in(sent, self.remark)
                self.asking.hold(controls_in(sent, self.asking))

    @property
    def is_over(self) -> bool:
        return self.navigator.is_over and not self.waiting

    def catch_up(self) -> None:
        """Leave the waiting page, if the draft has come."""
        if self.waiting and self.waiting.has_ended():
            self.waiting = None
            self._turn_page()

    def submit(self, sent: Sent) -> None:
        if self.waiting:
            self.waiting.assistant.skip()
            return
        self.errors, self.notices, self.edits.cursor, self.edits.searches = {}, [], {}, {}
        action = sent.get("action", "")
        try:
            if self.topics:
                self._on_topics(action)
            elif self.asking:
                self._on_questions(self.asking, action, sent)
            elif self.navigator.stop is Stop.REVIEW:
                self._on_review(action, sent)
            elif action == "back":
                go_back(self.navigator)
            elif reason := self.unavailable.get(action, "there is no such option"):
                self.notices.append(f"That is unavailable: {reason}.")
            else:
                self.navigator.choose(action)
        except GroundrulesError as error:
            self.notices.append(str(error))
        self._turn_page()

    def _on_topics(self, action: str) -> None:
        topic, self.topics = _chosen(self.topics, "topic", action), ()
        if topic:
            self.navigator.call_up(topic.question.id)

    def _on_questions(self, asking: Asking, action: str, sent: Sent) -> None:
        controls = controls_in(sent, asking)
        errors, self.remark = asking.hold(controls), _remark_in(sent, self.remark)
        if refused := asking.edit_lists(controls, action):
            self.errors = refused
        elif errors and action in ("next", "assume-rest", "refresh", *(_WAYS_OUT if self.edits.searches else ())):
            self.errors = errors
        elif action == "next":
            if asking.take(controls):
                self.notices.append("Your answers so far are taken. They changed what follows, so look at it again.")
        elif action == "assume-rest":
            self.navigator.assume_the_rest()
        elif action == "redraft" and self.session.drafting.can_redraft:
            self.navigator.redraft(self.remark.strip())
            self.remark = ""
        else:
            self._navigate(action)

    def _on_review(self, action: str, sent: Sent) -> None:
        offer = _chosen(self.reviewing.shown.offers, "offer", action)
        is_as_shown = self.reviewing.tick(sent.getlist("file"))
        if offer:
            self.navigator.take(offer[0])
        elif action != "write":
            self._navigate(action)
        elif self.reviewing.shown.changes and not sent.getlist("file"):
            self.notices.append("No file is ticked.")
        elif is_as_shown:
            self.navigator.write(self.reviewing.ticked)
        else:
            self.notices.append(
                "Nothing is written yet: your ticks changed other files. Check these diffs, then write."
            )

    def _navigate(self, action: str) -> None:
        if action == "back":
            go_back(self.navigator)
        elif action == "topics":
            self.topics = [topic for topic in self.session.topics() if topic.available]
        elif action == "leave":
            self.navigator.leave()

    def _turn_page(self) -> None:
        self.serial += 1
        self.unsubmitted, self._reported_at, self.headline = None, 0.0, evidence_view.headline_of(self.session)
        self.asking = Asking(self.navigator, self.edits) if self.navigator.stop is Stop.QUESTIONS else None
        self.edits.keep_only([field.question.id for field in self.asking.fields] if self.asking else [])
        if self.navigator.stop is Stop.REVIEW:
            self.reviewing.reload()
        if not self.navigator.is_over:  # the command prints those that are left
            self.notices += self.session.warnings
            self.session.warnings.clear()
        if self.navigator.stop is Stop.WAITING:
            self.waiting = Waiting(self.navigator)
            self.catch_up()


def controls_in(sent: Sent, asking: Asking) -> list[Controls]:
    texts = {name: text.replace("\r\n", "\n") for name, text in sent.items()}
    return [
        each.read(f"text-{n}", frozenset(sent.getlist(f"choice-{n}")), texts) for n, each in enumerate(asking.fields)
    ]


def _remark_in(sent: Sent, earlier: str) -> str:
    return sent.get("text-remark", earlier).replace("\r\n", "\n")


def _chosen(choices: Sequence[_Choice], kind: str, action: str) -> _Choice | None:
    return next((choice for place, choice in enumerate(choices) if action == f"{kind}-{place}"), None)
