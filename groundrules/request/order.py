"""Works out which parts come before which, as far as the request says."""

import re
from collections import defaultdict

from groundrules.model.request import Statement
from groundrules.request import sections
from groundrules.request.divisions import Division, folder
from groundrules.request.inline import folded
from groundrules.request.wording import pattern, says
from groundrules.text.code_spans import CODE_SPAN

_LONGEST_NAME = 5


class _Names:
    """Looks up the parts of one folder by whatever a sentence may call them."""

    def __init__(self, parts: list[Division]) -> None:
        self.stories = [part.key for part in parts if part.story]
        self.numbered = {("story", part.story): part.key for part in parts if part.story}
        self.numbered |= {part.name: part.key for part in parts}
        self.numbered |= {("t", part.name[1][1:].lstrip("0")): part.key for part in parts if part.name[1][:1] == "T"}
        self.titled = {}
        for part in parts:
            words = re.findall(r"\w+", re.split(r"[(&]", folded(part.title))[0])
            if 0 < len(words) <= _LONGEST_NAME:
                self.titled[tuple(words)] = part.key
        firsts = ((CODE_SPAN.search(part.title), part.key) for part in reversed(parts))
        self._symbols = {span[0].strip("`()"): key for span, key in firsts if span}
        self.openers = {words[0] for words in self.titled}

    def introducing(self, text: str) -> list[str]:
        """Return the parts that bring the symbols of "(after `parse`)"."""
        spans = (span[0] for named in pattern("after_symbol").findall(text) for span in CODE_SPAN.finditer(named))
        return [self._symbols[name] for span in spans if (name := span.strip("`()")) in self._symbols]

    def find(self, text: str, *, by_title: bool = True) -> list[str]:
        found = []
        for match in pattern("part_number").finditer(text):
            noun = "story" if match[1] in ("us", "storie") else match[1]
            numbers = [*range(int(match[2]), int(match[4] or match[2]) + 1), *map(int, re.findall(r"\d+", match[3]))]
            found += [self.numbered[name] for number in numbers if (name := (noun, str(number))) in self.numbered]
        if not by_title:
            return found
        if says("all_stories", text):
            found += self.stories
        words = re.findall(r"\w+", text)
        for at in (at for at, word in enumerate(words) if word in self.openers):
            names = (tuple(words[at : at + length]) for length in range(1, _LONGEST_NAME + 1))
            found += [self.titled[name] for name in names if name in self.titled]
        return found


def order(parts: list[Division], statements: list[Statement]) -> dict[str, tuple[str, ...]]:
    """Map each part's key to those that it waits for. A dependency in words overrides the numbering."""
    after = _from_sequence(parts) | _from_words(parts, statements)
    for at, part in enumerate(parts):
        if part.key not in after and part.is_parallel:
            after[part.key] = ()
        elif part.key not in after and at and says("refers_back", folded(part.title)):
            earlier = [each.key for each in parts[:at] if each.citation.path == part.citation.path]
            after[part.key] = tuple(key for key in earlier if part.key not in after.get(key, ()))
    return after


def is_parallel(text: str) -> bool:
    return says("parallel", folded(text))


def _from_sequence(parts: list[Division]) -> dict[str, tuple[str, ...]]:
    series = defaultdict(list)
    for part in parts:
        series[part.citation.path, part.series].append(part)
    after: dict[str, tuple[str, ...]] = {}
    for members in series.values():
        abreast = [members[0].key]
        if any(part.is_sequenced for part in members[:2]):
            after[members[0].key] = ()
        for part in members[1:]:
            if part.is_parallel:
                after[part.key] = after.get(abreast[0], ())
                abreast.append(part.key)
                continue
            if part.is_sequenced:
                after[part.key] = tuple(abreast)
            abreast = [part.key]
    return after


def _from_words(parts: list[Division], statements: list[Statement]) -> dict[str, tuple[str, ...]]:
    by_folder = defaultdict(list)
    for part in parts:
        by_folder[folder(part.citation)].append(part)
    names = {name: _Names(group) for name, group in by_folder.items()}
    starts = {part.citation for part in parts}
    stated: dict[str, dict[str, None]] = {}
    for statement in statements:
        known = names.get(folder(statement.citation))
        in_section = any(sections.suggested(heading) is sections.Section.ORDER for heading in statement.headings)
        if not known or not (statement.part or in_section):
            continue
        words = folded(statement.text)
        if not (cue := pattern("dependency").search(words)):
            continue
        subjects = [statement.part] if statement.part else known.find(words[: cue.start()].partition(":")[0])
        # What one task of a phase depends on says nothing of the phase.
        if statement.part and statement.label and statement.citation not in starts:
            continue
        is_explicit = not statement.part or cue[0].startswith(("depend", "blocked"))
        clause = pattern("dependency_end").split(words[cue.end() :], maxsplit=1)[0]
        earlier = [] if cue["free"] else known.find(clause, by_title=is_explicit)
        earlier += known.introducing(statement.text) if statement.part else []
        for subject in subjects:
            others = [key for key in earlier if key != subject]
            if others or (cue["free"] and (is_explicit or not cue.start())):
                stated.setdefault(subject, {}).update(dict.fromkeys(others))
    return {key: tuple(earlier) for key, earlier in stated.items()}
