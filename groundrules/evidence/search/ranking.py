"""Weighs the signals for each file, and takes a second look at the best."""

import heapq
import math
from collections import defaultdict
from functools import cached_property, lru_cache

from groundrules.evidence.search import words
from groundrules.evidence.search.entries import contents
from groundrules.evidence.search.index import Index
from groundrules.evidence.search.kinds import Kind
from groundrules.evidence.search.passages import Outline
from groundrules.evidence.search.query import parse
from groundrules.evidence.search.references import Resolver
from groundrules.model.code import Related

KINDS = (1, 0.6, 0.5, 0.5, 0.5, 0.3, 0.3, 0.3, 0.2)


class Ranker:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.postings = lru_cache(maxsize=512)(index.postings)
        self.outline = lru_cache(maxsize=64)(self._outline)

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(self.index.ids)

    def _outline(self, path: str) -> Outline:
        return Outline(path, dict(contents(self.index.root, [path])).get(path, b""))

    def about(self, text: str, limit: int) -> list[Related]:
        query, files = parse(text), self.index.files
        scores: dict[int, float] = defaultdict(float)
        weights = {}
        for stem, weight in query.stems.items():
            postings = self.postings(stem)
            weights[stem] = weight * math.log((len(files) + 1) / (sum(map(len, postings.bands)) + 0.5))
            for band, numbers in enumerate(postings.bands):
                for number in numbers:
                    norm = 0.6 + 0.6 * files[number].length / self.index.average_length
                    scores[number] += weights[stem] * 2**band / (2**band + norm)
            for number in postings.path_stems:
                scores[number] += weight * math.log((len(files) + 1) / len(postings.path_stems)) / 2
        top = max(scores.values(), default=1)
        scores = {n: score / top * KINDS[Kind(files[n].kind)] for n, score in scores.items()}
        targets = {self.index.ids[target.path]: target for target in self.resolver.targets(query.references)}
        for number, target in targets.items():
            scores[number] = scores.get(number, 0) + target.certainty * (0.2 if target.reference.is_pasted else 0.8)
        found = []
        for number in heapq.nsmallest(limit, scores, key=lambda n: (-scores[n], files[n].path)):
            path, outline = files[number].path, self.outline(files[number].path)
            held = [query.spellings[s] for s in sorted(weights, key=lambda s: -weights[s]) if outline.holds(s)]
            line, why = outline.best_passage(weights).line, f"mentions {', '.join(held[:2])}"
            for name, at in outline.definitions:
                if name in query.names and len(words.parts(name)) > 1:
                    line, why = at, f"defines {name}"
            is_named = number in targets and not targets[number].reference.is_pasted and not targets[number].is_module
            why = "named in the request" if is_named else why
            found.append(Related(path, line, why, scores[number] / max(scores.values()), is_named))
        return found
