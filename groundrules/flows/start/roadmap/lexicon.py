"""The English words by which a requirement is read."""

from groundrules.request import verbs
from groundrules.text.words import terms


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MAKING = _words("add create upload import register record define enter write post publish capture submit")
BUILDING = _words("implement build develop provide support offer include integrate introduce design enable scaffold")
BY_USERS = _words(
    """add approve archive assign attach book borrow browse buy cancel change chat check choose comment compare
    complete configure create customise customize delete download drag draw edit enter export favorite favourite filter
    find follow import invite join leave lend like list log manage mark move open order organise organize pay pause
    pick pin plan play post preview print publish rate read record register remove rename renew reorder reply request
    reserve reset restore return review save scan schedule search see select sell set share sign sort submit subscribe
    switch tag track undo update upload view vote watch write"""
)
BY_PROGRAMS = _words(
    """accept alert allow cache calculate collect compress compute convert detect display emit encrypt enforce expose
    extract fetch flag generate handle highlight keep let limit load monitor notify parse persist prevent recommend
    reject remind render resize retry run send serve show store stream suggest sync validate verify warn
    aggregate classify crawl deduplicate ingest scrape summarise summarize transcribe transform translate turn"""
)
_OTHERS = _words(
    """access analyse analyze capture conduct deliver develop draft evaluate have identify interview measure prepare
    present produce receive recruit carry survey work maintain protect process preprocess
    scale feel spawn earn split"""
)
VERBS = (verbs.VERBS - {"type", "login"}) | BUILDING | BY_USERS | BY_PROGRAMS | _OTHERS
DETERMINERS = _words(
    """a an the my their our your his her its all any each every some new own up out in multiple several existing other
    one two three four five six ten both basic simple specific individual different various this these those"""
)
BREAKS = _words(
    """about across after against also and are as at be because before between but by can cannot could do does down
    during either etc for from has have how i if including into is it like may me more must no not of off on once only
    or over per shall should so such than that them then they through to under until upon us using via was we what
    when where whether which while who will with within without would you e i.e e.g able offline online
    again everything anything something"""
)
PLAIN = terms(
    """ability app application based capability content core current data detail feature functionality general
    information interface item level list management option page people product project requirement screen service
    set support system thing time tool type use users way work"""
)
NOUN_ENDS = _words(
    """page screen form view list history management system flow mode button engine builder editor tracker panel menu
    bar tab log command flag"""
)
# With an s, these are verbs more often than they are plurals.
STATING = _words(
    """accept allow appear append apply become calculate cause close consist contain continue create define delete
    depend disappear enable ensure exclude expire expose fail generate get give include keep let make match need occur
    open persist prevent produce provide publish receive reject remain remove require restore save see send show stay
    take trigger use"""
)
NAMES = _words(
    """Android Apple Bluetooth Chrome Discord Django Docker Excel Facebook Figma Firebase Git Gmail Google Instagram
    Kubernetes Linux Markdown Postgres Python React Reddit Redis Rust Slack Spotify Stripe Supabase Telegram Twitter
    Windows Java Kotlin Swift Ruby Vue Angular Flutter Notion Jira Shopify Outlook English"""
)
