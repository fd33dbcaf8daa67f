"""Finds the files that follow an edit or a new file, and merges the rules that say one thing."""

import functools
import math
import posixpath
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from groundrules.evidence.companions import worth
from groundrules.evidence.companions.changes import Change
from groundrules.evidence.kinds import Kind
from groundrules.model.companion import Companion, On

# A change's age is its place in the list, from 0 for the newest.
LATEST = 40  # only so many of the changes that met a rule are counted
FADE, HALF_LIFE = 0.93, 1000  # each counts less than the one after it, and less for its age
MISS = 1.7  # how much more a miss counts than a hit
DOUBT, CODE_DOUBT = 1.0, 2.5  # the misses that any rule starts with, and one between files of code
MIN_HELD, FIRM_HELD, FIRM_SHARE = 4, 6, 0.8
MIN_SPREAD = 0.1  # of the history; a rule that held for less is one piece of work
FIRM_SPREAD, YOUNG = 0.4, 200  # of a history's length beyond its first so many changes
MIN_SURE, NOTABLE, SURE = 0.55, 0.65, 0.73
SAME = 0.7  # two rules that share so many of their changes say one thing
MIN_PART = 0.15  # of a file's changes; a rule that explains less is one case of some wider habit
COMMON = 0.25  # a file that is in so many of all other changes follows nothing in particular
FEW, MAX_COMPANIONS, MAX_ALSO, MAX_CITED = 5, 20, 6, 10

_Cause = tuple[On, str]


class _Rule(NamedTuple):
    companion: Companion
    sure: float  # from 0 to 1
    held: list[int]  # ages

    @property
    def rank(self) -> tuple[bool, float, bool, int, str]:
        """Put first what is firm, sure and often needed. Of two globs for the same files, the narrower is first."""
        each = self.companion
        often = math.log(each.held) * 2 if each.is_firm else math.log1p(sum(0.5 ** (age / 150) for age in self.held))
        leads = (each.is_firm or each.both_ways) and worth.kind_of(each.when) is Kind.SOURCE
        merit = self.sure + 0.05 * (often + each.is_notable + leads)
        return not each.is_firm, -merit, "**" in each.when, -len(each.when), each.subject


def mine(changes: Sequence[Change]) -> list[Companion]:
    """Return the companions, best first. Beyond the first few, one has to be sure or notable."""
    history = _History(changes)
    found: list[Companion] = []
    explained: defaultdict[str, dict[int, int]] = defaultdict(dict)  # a file → age → the kept rule that expects it then
    for rule in _causes_first(sorted(filter(None, map(history.rule, history.met)), key=lambda rule: rule.rank)):
        each = rule.companion
        repeats = [[explained[path][age] for age in rule.held if age in explained[path]] for path in each.also]
        repeats = [places for places in repeats if len(places) >= SAME * len(rule.held)]
        if 2 * len(repeats) > len(each.also):
            kept = found[place := min(repeats[0])]
            found[place] = kept._replace(variants=tuple(sorted({*kept.variants, *each.names} - {*kept.names})))
        elif len(found) < FEW or rule.sure >= SURE or each.is_notable:
            for path in each.names:
                explained[path] = dict.fromkeys(history.met[each.on, each.when], len(found)) | explained[path]
            found.append(each)
    return sorted(found, key=lambda each: not each.is_firm)[:MAX_COMPANIONS]


def _causes_first(rules: list[_Rule]) -> list[_Rule]:
    """Move each notable rule before those that only tell of its effects, such as a list that changes with its page."""
    notable = [rule for rule in rules if rule.companion.is_notable]

    def leads_to(cause: _Rule, effect: _Rule) -> bool:
        first, second = cause.companion, effect.companion
        is_plainer = (first.on == "add" and first.is_firm >= second.is_firm) or not second.is_notable
        is_same = second.when in first.also and not {*second.also}.isdisjoint(first.names)
        return is_plainer and is_same and len({*cause.held} & {*effect.held}) >= SAME * len(effect.held)

    ordered = (each for rule in rules for each in (*(cause for cause in notable if leads_to(cause, rule)), rule))
    return list({rule.companion.subject: rule for rule in ordered}.values())


class _History:
    def __init__(self, changes: Sequence[Change]) -> None:
        self._changes = changes
        self._touched = [change.added | change.edited for change in changes]
        met: defaultdict[_Cause, dict[int, list[str]]] = defaultdict(dict)
        causes = functools.cache(_causes)
        for age, change in enumerate(changes):
            for is_new, paths in ((True, change.added), (False, change.edited)):
                for path in sorted(paths):
                    for cause in causes(path, is_new):
                        met[cause].setdefault(age, []).append(path)
        # A cause → the age of each change that met it → the files by which it did.
        self.met = {cause: ages for cause, ages in met.items() if len(ages) >= MIN_HELD}

    def rule(self, cause: _Cause) -> _Rule | None:
        """Gather the files that follow the cause, the surest first, for as long as they all follow together."""
        on, when = cause
        weights = self._weights(cause)
        files = Counter(path for age in weights for path in self.met[cause][age])
        if when not in files and len(files) < 3:
            return None
        example, is_new = files.most_common(1)[0][0], on == "add"
        followers = [
            path
            for path in self._followers(weights)
            if (is_new or path not in files)
            and 2 * sum(count for file, count in files.items() if worth.is_obvious(file, path)) < files.total()
        ]
        news = [path for path in followers if worth.is_news(example, path, is_new) and not self._is_common(path, cause)]
        also: list[str] = []
        sure, held, doubt = 0.0, list[int](), DOUBT
        for path in (news or followers)[:MAX_ALSO]:
            its_doubt = CODE_DOUBT if not is_new and worth.is_code_with_code(example, path) else doubt
            together = [age for age in held or weights if path in self._touched[age]]
            least = max(MIN_SURE, min(SURE, 0.95 * sure))  # one more file may cost a little, or all that is to spare
            if (with_it := self._sureness(weights, together, its_doubt)) >= least:
                also, sure, held, doubt = sorted([*also, path]), with_it, together, its_doubt
        if not also:
            return None
        commits = tuple(self._changes[age].id for age in held[:MAX_CITED])
        both_ways = all(self._leads_back(path, also, cause) for path in also)
        rule = _Rule(Companion(on, when, tuple(also), len(held), len(weights), commits, both_ways), sure, held)
        return self._graded(rule, example, is_news=0 < len(news) < MAX_ALSO)

    def _graded(self, rule: _Rule, example: str, is_news: bool) -> _Rule:
        """Decide whether the rule is worth a line, and whether it is firm enough to get one unasked."""
        each, sure, held = rule
        if each.both_ways:
            is_news |= sure >= SURE and all(worth.are_twins(example, path) for path in each.also)
        elif each.on == "change":
            is_news &= not all(worth.is_backwards(example, path) for path in each.also)
            is_news &= any(len(held) >= MIN_PART * len(self.met.get(("change", path), ())) for path in each.also)
        if not (is_news and sure >= NOTABLE and len(held) > MIN_HELD and "".join(each.names).isprintable()):
            return rule
        # New code is used by the code around it. Only that of one folder is likely to be on a list.
        is_mere_use = "**" in each.when and all(worth.is_code_with_code(example, path) for path in each.also)
        is_lasting = len(held) >= FIRM_HELD and held[-1] - held[0] >= FIRM_SPREAD * (len(self._changes) - YOUNG)
        is_proven = sure >= SURE or len(held) >= max(2 * FIRM_HELD, FIRM_SHARE * each.of)
        is_firm = is_proven and is_lasting and not is_mere_use
        return rule._replace(companion=each._replace(is_notable=True, is_firm=is_firm))

    def _weights(self, cause: _Cause) -> dict[int, float]:
        ages = list(self.met.get(cause, ()))[:LATEST]
        return {age: FADE**place * 0.5 ** (age / HALF_LIFE) for place, age in enumerate(ages)}

    def _followers(self, weights: dict[int, float]) -> list[str]:
        totals: defaultdict[str, float] = defaultdict(float)
        for age, weight in weights.items():
            for path in self._changes[age].edited:
                totals[path] += weight
        least = MIN_SURE * (sum(weights.values()) + DOUBT)
        return sorted((path for path in totals if totals[path] >= least), key=lambda path: (-totals[path], path))

    def _sureness(self, weights: dict[int, float], held: list[int], doubt: float) -> float:
        if len(held) < MIN_HELD or held[-1] - held[0] < MIN_SPREAD * len(self._changes):
            return 0
        hits = sum(weights[age] for age in held)
        return hits / (hits + MISS * (sum(weights.values()) - hits) + doubt)

    def _leads_back(self, path: str, also: Collection[str], cause: _Cause) -> bool:
        weights = self._weights(("change", path))
        held = [age for age in weights if age in self.met[cause] and self._touched[age].issuperset(also)]
        return self._sureness(weights, held, DOUBT) >= MIN_SURE

    def _is_common(self, path: str, cause: _Cause) -> bool:
        elsewhere = self.met.get(("change", path), {}).keys() - self.met[cause].keys()
        return len(elsewhere) > max(COMMON * (len(self._changes) - len(self.met[cause])), LATEST)


def _causes(path: str, is_new: bool) -> list[_Cause]:
    """List what the file may stand for: itself, its like in its folder or below any above, and its namesakes."""
    folder, name = posixpath.split(path)
    parts, suffix = folder.split("/"), posixpath.splitext(name)[1]
    whens = [] if is_new else [path]
    if folder and suffix:
        whens += [f"{folder}/*{suffix}", *(f"{'/'.join(parts[:end])}/**/*{suffix}" for end in range(1, len(parts) + 1))]
    if len(parts) > 1:
        whens.append(f"{posixpath.dirname(folder)}/*/{name}")
    return [("add" if is_new else "change", when) for when in whens]
