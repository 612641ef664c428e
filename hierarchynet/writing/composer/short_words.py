"""The short words that a reader knows. In a variable's name, others are mostly abbreviations."""

MAX_LETTERS = 4

SHORT_WORDS = frozenset(
    """age air all and any app arc are area arm art auth auto axes axis back bad bag ball band bank
    bar base beam bean best beta bias bid big bill bin bit blob blue blur body bold bond bone book
    boot both box bug bulk bus busy byte can cap car card cart case cell chat city code cold coin
    cone core cost cube cue dark data date day dead deal debt deck deep diff disk dock does done
    door dose dot down dual due each east edge end enum era eye face fact fast fee feed file flag
    flat flow font food foot for form free from fuel full gain game gap gate goal gold good gray
    grid half hand hard has head heap heat help hex high hint hit hole home hook hop host hot hour
    hub hue icon idle info into item jar job jump key kind lane last late law lazy lead leaf left
    leg life like line live load loan long loop loss lost low mail main many math mean menu mesh
    meta mile miss mode mood more name near net new news next nick node norm not note now null odd
    off old one only open out own pad page pair pane part pass past path peak peer pen per pet pin
    pipe plan pod pool port rack rank rate raw ray real red ring risk road role room root row rule
    safe sale salt same seat seed seen self sent set shop side sink site size skin sky slot slow
    soft song span spec star stat stem step stub sub sum tab tag tail task tax team term text that
    the this tick tier tile time tip tone tool top town tray tree trie trip true turn two type unit
    used user verb view void vote wall was wave way weak web week west when will win wire with word
    work yaw year zero zip zone zoom""".split()
)
