"""Words that exclude one another."""

from typing import NamedTuple

from groundrules.flows.gate.contradictions.lexicon import SAME, stem
from groundrules.text.patterns import lazy

# Each line is an axis; a bar divides its values, and the words of one value mean the same.
_OPPOSITES = """
visibility: show include | hide invisible conceal exclude omit skip
switch: enable on activate | disable off deactivate
fate: keep | delete
need: required mandatory compulsory obligatory | optional
access: public publicly | private privately
direction: ascending oldestfirst | descending newestfirst
sensitivity: casesensitive | caseinsensitive
timing: synchronous synchronously sync blocking | asynchronous asynchronously async background
effort: automatic | manual
rounding: roundup | rounddown | roundnearest
change: increase raise | decrease reduce lower
fold: expanded | collapsed
state: stateful | stateless
mutability: mutable | immutable
zone: utc gmt | localtime
case: uppercase | lowercase | camelcase | snakecase | kebabcase | pascalcase
side: clientside | serverside
edge: left | right
end: top | bottom
deletion: softdelete | harddelete
tab: newtab | sametab
theme: dark | light
indent: tabs | spaces
units: metric | imperial
shape: portrait | landscape
tax: gross | net
layout: horizontal horizontally | vertical vertically
bounds: inclusive | exclusive
queue: fifo | lifo
dates: ddmmyyyy | mmddyyyy | yyyymmdd iso8601 | epoch
uniqueness: unique | nonunique
"""
# A product may well have several of these.
_ALTERNATIVES = """
format: json | csv | xml | yaml yml | toml | pdf | xlsx excel | html | markdown | parquet | protobuf | plaintext | ini
picture: png | jpeg jpg | webp | svg | gif
store: postgres postgresql | mysql | sqlite | mongodb mongo | redis | dynamodb | memcached | s3 | memory | disk
browser: localstorage | sessionstorage | cookie
protocol: rest | graphql | grpc | soap | websocket
transport: https | http
hash: bcrypt | argon2 argon2id | scrypt | md5 | sha1 | sha256 | pbkdf2
encoding: utf8 | utf16 | latin1 | ascii
stream: stdout | stderr
currency: usd dollars | eur euros | gbp
day: monday | tuesday | wednesday | thursday | friday | saturday | sunday
colour: red | green | blue | yellow | orange | grey gray | black | white | purple
framework: react | vue | angular | svelte
language: python | rust | golang | java | typescript | javascript | ruby
tongue: english | french | german | spanish | japanese
licence: mit | gpl | apache | bsd
cloud: aws | azure | gcp
signature: rs256 | hs256 | es256
region: eu europe | usa | uk | canada
key: uuid | integer
"""


class Choice(NamedTuple):
    axis: str
    value: str
    words: str = ""  # as the sentence has it
    is_one_of_many: bool = False


def _read(table: str, *, is_one_of_many: bool) -> dict[str, Choice]:
    found: dict[str, Choice] = {}
    for line in table.strip().splitlines():
        axis, values = line.split(": ")
        for words in map(str.split, values.split("|")):
            found |= {stem(word): Choice(axis, stem(words[0]), "", is_one_of_many) for word in words}
    return found


_CHOICES = _read(_OPPOSITES, is_one_of_many=False) | _read(_ALTERNATIVES, is_one_of_many=True)
# Where a space belongs in the words that `phrasing` runs together.
_COINED = lazy(r"(?<=.)(?=(?:first|side|time|tab|delete|unique|text)$)|(?<=^case)(?=in|se)|(?<=^round)(?=up|down|near)")
VERB_AXES = frozenset({"visibility", "switch", "fate", "change"})


def choice(word: str) -> Choice | None:
    found = _CHOICES.get(SAME.get(stem(word), stem(word)))
    return found and found._replace(words=_COINED.sub(" ", word))
