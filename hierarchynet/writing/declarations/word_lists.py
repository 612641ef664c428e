"""The English that it takes to read the names of fields and types."""

from hierarchynet.text.sentences import FUNCTION_WORDS, PREPOSITIONS
from hierarchynet.text.verbs import VERBS, third_person


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ACRONYMS = words(
    """acl aes api ascii bios cpu dom eof gid gpu gui guid id ieee io ip iso jaas jmx json ldap mime
    oid os pid rgba rsa sasl sha tcp udp ui uid uri url usb utc utf uuid xml yaml"""
)
SPELLED_OUT = {
    "addr": "address", "arg": "argument", "args": "arguments", "attr": "attribute",
    "attrs": "attributes", "avg": "average", "buf": "buffer", "cfg": "configuration",
    "cmd": "command", "cnt": "count", "cols": "columns", "config": "configuration",
    "conn": "connection", "ctx": "context", "dest": "destination", "dst": "destination",
    "idx": "index", "len": "length", "mgr": "manager", "msg": "message", "msgs": "messages",
    "param": "parameter", "params": "parameters", "prev": "previous", "src": "source",
    "repo": "repository", "std": "standard", "ipv4": "IPv4", "ipv6": "IPv6",
    "java": "Java", "linux": "Linux", "unix": "Unix",
}  # fmt: skip
PRODUCTS = {
    each.lower(): each
    for each in "FreeBSD GitHub JavaScript NetBSD OAuth OpenBSD WebSocket".split()
}
UNITS = {
    **dict.fromkeys(("ms", "millis", "msec", "milliseconds"), "milliseconds"),
    **dict.fromkeys(("nanos", "nanoseconds"), "nanoseconds"),
    **dict.fromkeys(("micros", "microseconds"), "microseconds"),
    **dict.fromkeys(("secs", "seconds"), "seconds"),
}
# A name that ends in one of these says what its value measures.
MEASURES = words(
    """age attempts bits bytes capacity cost count delay depth duration factor height index interval
    iterations length level limit margin offset period port precision priority radius rate ratio
    retries scale size speed threshold time timeout tolerance version weight width"""
)
# A name that ends in one of these is a noun phrase, whatever it starts with.
NOUNS = MEASURES | words(
    """action adapter address algorithm array attribute buffer builder cache callback channel
    character charset class client code color command comparator condition configuration connection
    context data date delimiter description directory element encoding entry error event exception
    executor extension factory field file filter flag format function handler header host id info
    key label list listener location lock manager map marker mask matrix message method mode model
    name namespace node number operation option order parameter parser path pattern point policy
    pool position prefix processor property protocol provider query queue reader reason regex
    registry request resolver response result scheme separator server service session source stack
    state status strategy stream string suffix symbol table tag target task template text thread
    timer timestamp title token type unit uri url value vector writer
    category direction keyword kind permission phase role solver style"""
)
UNCOUNTED = words("access data information info metadata content input output support text work")
# These describe the object that has the flag.
STATES = words(
    """abstract active alive anonymous archived async authenticated available blocked busy canceled
    cancelled closed closing complete completed connected deleted deprecated destroyed dirty
    disabled disposed done empty enabled encrypted ephemeral expired final finished frozen hidden
    idle immutable initialised initialized invalid loaded locked mandatory merged modified mutable
    open optional paused pending persistent private protected public ready registered required
    resolved running secure selected started static stopped valid verified visible writable"""
)
PARTICLES = (FUNCTION_WORDS | PREPOSITIONS) - {"given", "specified"} | words(
    "after before can could did does down my off should since then until up was when while will "
    "without"
)
ADJECTIVES = words(
    """actual all available best current default expected external first full global initial inner
    internal last left local lower maximum minimum new next old original other outer previous raw
    remote right same temp tmp upper"""
)
SHORT_WORDS = words("id ip io os ui x y z")
ACTIONS = VERBS | words("force ignore include exclude keep need prefer require retry reuse")
# These are verbs, but in a name they more often start a noun phrase.
ALSO_NOUNS = words(
    """broadcast build call change check clean commit connect copy count display download draw drop
    dump escape export fill filter flush format grant import insert install invite join load lock
    log look mark merge move open pad paint process push read receive record redirect refresh
    release render report reset retry return run scan schedule search send sort split start stop
    store test transform trigger update upload wait write"""
)
THIRD_PERSONS = frozenset(map(third_person, ACTIONS - ALSO_NOUNS)) | words(
    "contains exists supports"
)
