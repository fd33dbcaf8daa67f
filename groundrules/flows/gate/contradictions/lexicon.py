"""The English words that claims are read with. Every set holds stems."""

import functools
import re

from groundrules.request.verbs import VERBS
from groundrules.text.patterns import lazy

_IRREGULAR = """
sent:send kept:keep shown:show hidden:hide written:write built:build held:hold made:make given:give taken:take ran:run
chosen:choose seen:see left:leave thrown:throw done:do people:person children:child gone:go used:use uses:use using:use
deletion:delete encryption:encrypt retention:retain expiry:expire expiration:expire approval:approve removal:remove
compression:compress verification:verify notification:notify submission:submit renewal:renew failure:fail
cancellation:cancel inactivity:inactive delivery:deliver payment:pay storage:store editable:edit added:add adding:add
registration:register deployment:deploy completion:complete authentication:authenticate searchable:search goes:go
confirmation:confirm installation:install indentation:indent collection:collect
rejection:reject  authorization:authorize optimization:optimize
"""
_BASES = dict(entry.split(":") for entry in _IRREGULAR.split())
_ENDINGS = (
    (lazy(r"(?<=..)ie[sd]$"), "y"),
    (lazy(r"(?<=..[^su])s$"), ""),
    (lazy(r"(?<=..at)ion$|(?<=...)(?:ing|(?<!e)ed)$"), ""),
    (lazy(r"(?<=...)e$"), ""),
    (lazy(r"(?<=..)([^s\W\d])\1$"), r"\1"),
)


@functools.lru_cache(maxsize=16384)
def stem(word: str) -> str:
    if not word.isalpha():
        return word
    word = _BASES.get(word) or _BASES.get(word.removesuffix("s"), word)
    for ending, rest in _ENDINGS:
        word = ending.sub(rest, word)
    return word


def stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


# The first of each group stands for the others.
_SYNONYMS = """
delete remove erase purge wipe discard destroy, edit modify change alter amend, email mail, admin administrator,
show display list visible appear see view, keep retain preserve, image picture photo, config configuration,
guest anonymous unauthenticated visitor, inactive idle, login signin logon, register signup, app application,
repository repo, folder directory, database db, customer buyer shopper, date timestamp, start begin launch startup,
finish complete, retry reattempt, respond response reply, fail unsuccessful wrong incorrect, duplicate taken,
lock lockout, store save persist, sort sorted, production prod, price cost fee, refresh reload, backup backups,
publish release, notify alert, purchase buy, doc documentation, height tall high, width wide, employee staff,
password passphrase, organization organisation org, concurrent simultaneous parallel, attach attachment, color colour,
invite invitation, validate verify, charge bill, trash bin, automatic automatically, manual manually
"""
SAME = {stem(word): stem(group.split()[0]) for group in _SYNONYMS.split(",") for word in group.split()}

GRAMMAR = frozenset(
    re.findall(
        r"\w+",
        """a an the this that these those their its his her our your my it they them we i you he she us itself and or
        of to as into onto than so there which who whose what s then also too still just even again both either well
        please up out back each every all any always ever per about around such new now instead given""",
    )
)
AUXILIARIES = frozenset(re.findall(r"\w+", "is are be been being was were do does has have must should will can get"))
CONDITIONS = frozenset(
    re.findall(r"\w+", "if when whenever while unless until once where except otherwise after before")
)
PLACES = frozenset(re.findall(r"\w+", "for in on at during under within with without inside outside across via by"))
PREPOSITIONS = PLACES | {"from", "to", "of", "as", "through", "over", "per", "into"}
NEGATIONS = frozenset({"not", "no", "never", "none", "nobody", "nothing", "neither"})
REFUSALS = stems("reject refuse forbid forbidden prohibit disallow deny prevent avoid ban unsupported unavailable")

# Words that say little of what a sentence is about.
LIGHT = stems(
    """system app service product tool software platform feature functionality ability able use make ensure need want
    allow permit let accept support provide offer add implement introduce include contain hold have get give take set
    stay remain become go happen occur perform run trigger send receive return available possible exactly total long
    value field option mode default currently already fully completely entirely permanently directly simply really
    strictly anyone everyone anybody everywhere regardless one way kind type thing apply enforce consist come put
    format file data time period part version target enough sufficient work own ask
    least orientation communicate"""
)
# These say little once there is a number to compare.
MEASURES = stems(
    """size length number count amount limit cap maximum max minimum min most least large big item entry attempt try
    result row record show duration interval frequency threshold rate restrict quota window respond status code http
    exit call request character consecutive complete finish fit last enter create choose wait age old error"""
)
# Light words all the same, but two sentences that part on one of these pairs are about different things.
COUNTERPARTS = [
    (stems(one), stems(two))
    for one, two in (
        ("send", "receive accept"),
        ("request", "response respond"),
        ("run start begin", "finish complete"),
        ("size large big", "number count"),
        ("accept read", "return"),
        ("row", "request"),
        ("own", "other"),
    )
]
ANYBODY = stems("user person people someone account")
OUTSIDERS = stems("guest anyone everyone anybody public")
INSIDERS = stems("member registered signedin authenticated employee customer subscriber verified")
ROLES = (
    stems(
        """admin owner editor viewer guest manager moderator author reviewer agent operator maintainer contributor
        developer teacher student seller vendor supervisor auditor assignee reporter creator sender recipient host
        participant contractor doctor nurse patient driver approver collaborator lead analyst accountant"""
    )
    | INSIDERS
)
SCOPES = ROLES | stems(
    """free paid premium pro enterprise trial basic staging production development test mobile desktop web ios android
    windows linux macos internal external draft first last other legacy old existing debug offline weekend"""
)
ACTIONS = frozenset(map(stem, VERBS)) | stems(
    """expire last stay remain hold contain need require appear lock approve cancel comment share post renew charge
    respond receive sell listen round compress close sign invite assign allow cost happen occur become work rotate
    refresh poll bill pay redirect begin finish mask truncate resize trigger play exit reset view access collect"""
)
