"""Every phrase that the reader understands, and how they are found.

In a pattern, `(a | b)` is a choice, `[a]` may be left out, `$` is the end of the line, `number` is any number,
`_` an unknown word, and a word in capitals is an entry of `PARTS`. The first choice that fits is taken.
To find the phrases in a line, each word becomes one character, and each kind of phrase a regex.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from courtside.blacktop.reading.words import ACTIONS, COUNTS, HALF, MISSPELT, PLACES, SLANG, VAGUE, misspelt

PARTS = {
    "ACTION": " | ".join(ACTIONS),
    "SLANG": " | ".join([*SLANG, *MISSPELT]),
    "SHOOT": "shoot | shoots | shooting",
    "PLACE": f"[the] ({' | '.join(PLACES)}) [spot | zone | area | side | position | location | corner | wing]",
    "VAGUE": f"[the] ({' | '.join(VAGUE)})",
    "HALF": HALF,
    "GO": "move | moves | moving | mv | go | goes | going | head | heads | heading | run | running | walk "
    "| walking | rotate | rotating | slide | sliding | dribble | dribbling | goto",
    "TRAVEL": """step | shift | shifting | drop | dropping | drive | driving | cut | cutting | travel | relocate
        | relocating | reposition | proceed | sprint | swing | roll | return | returning | headed | make my way
        | (take | send | put | bring) me | get | hop | shuffle | dip | scoot | hustle | jog | skip | pop | cross
        | sneak | rush | dash | transition | advance | stepping | drift | push | fall | retreat | bounce
        | leave | leaving | exit | come | wander
        | (with | w ,) [a] (move | movement) | (change | switch) [my] (SPOT | spots | positions)""",
    "WAY": """[me | myself] [on | 1 [spot | space | step]] [over | back | up | down | out | across | left | right
        | straight | clockwise | counterclockwise | counter [,] clockwise | anticlockwise]""",
    "TO": "to | into | onto | toward | towards | >",
    "IN": "in | at | on | inside | @",
    "SPOT": "location | position | spot | loc",
    "IS": ": | is | (will | to | would) be | is (going to | gonna) be",
    "BUY": "buy | buys | buying | purchase | purchases | purchasing",
    "SPEND": "spend | spends | spending | pay | paying | use | using | trade | cash in",
    "COUNT": "number [x] | x number | a [single] | an | another",
    "EXTRA": "extra | additional",
    "RACK": "(for | to | into) the rack",
    "BALLS": "[EXTRA | more | new] (ball | balls) [RACK]",
    "UNITS": "ball | balls | garnet | garnets",
    "THANKS": "(thanks | thank you) [so much | very much | a lot | ALL] [for (hosting | the reminder)] "
    "| (ty | tysm | thx | cheers) [ALL]",
    "GARNETS": "[my] number [of my] (garnets | garnet | g)",
    "PRICE": "(for | with | using | ,) GARNETS | (with | using) [my] garnets | for number",
    "COULD": "(can | could | would) you [please]",
    "FIELD": "BUY [a | an | any] [BALLS] | BALLS [bought | purchased | to buy] | extra | extras",
    "ASKED": "FIELD (: | ? [:]) | (balls | buy | purchase) ,",
    "NOT": "dont | do not | not | wont | will not | no | never",
    "NOW": "[for] (this | the) (round | turn | time [around] | 1)",
    "ORDER": "order | orders | submission | answer | plan | play | turn | choice | pick | decision | action "
    "| act | actions | move | moves | movement | destination",
    "ALL": "all | everyone | guys | team | host | hosts | yall | there | friend | man | boss | chief "
    "| mate | dude | bro | ref | chef | coach | folks | fam | gang | sir | pal | buddy | mods | lads | friends",
    "WHO": "somebody [s] | (my | a | the) (teammate | teammates | team | partner | shooter)",
}

KINDS = {
    "holding": "(i have | i got | ive got | i only have | i dont have) (number | a | no | any) UNITS [left] "
    "| no BALLS [left] so",
    "other": "(a | your | my) dm | dm (me | you | us) | mr host | (do | will | shall | am) i",
    "blank": "(FIELD | action | move) : $",
    "no_buy": """ASKED (no [BALLS | thanks] | nope | nah | none | nothing | n [, a] | false | ,)
        | (wait [,] no (buying | spending) | NOT [be] (BUY | SPEND))
          [anything | [a | an | any] BALLS | [any | my] garnets]
        | (no | 0) (BALLS (BUY | bought) | garnets (spent | used)) | (save | saving | keep | keeping) my garnets
        | (BUY | SPEND) (nothing | none | no BALLS | no garnets) | garnets [spent] : 0
        | (cancel | skip | scrap | scratch | remove | forget | undo | never mind | nvm)
          [the | my | that] (BALLS [BUY] | BUY)""",
    "no_balls": "(no | 0 | without) (BALLS | garnets | extras)",
    "buy": """(SPEND [:] GARNETS | [garnets] (spend | spending | spent) [:] (GARNETS | number))
            [[on | for | , | [to | and] (BUY | get | add)] [COUNT] BALLS]
        | GARNETS (for | on | > | to buy) [COUNT] BALLS | ASKED GARNETS
        | (ASKED ((yes | y | yeah | true) [[,] number BALLS | [,] number $] | [+] number [BALLS | x | extra])
            | BUY [:] [me] [+] (COUNT [more] BALLS | number [x | RACK] | x number)
            | COUNT BALLS (bought | purchased | purchase) | BALLS (bought | purchased | to buy) number
            | BUY [the | extra] ball [x number] | make (that | it) COUNT BALLS
            | (add | adding) (COUNT BALLS | EXTRA ball) [to (that | it | my ORDER)]
        ) [PRICE]""",
    "balls": "(+ [COUNT] BALLS | (COUNT EXTRA balls | [COUNT] EXTRA ball) [RACK]) [PRICE]",
    "not_action": "(NOT | instead of | rather than) ACTION | wait [,] no (shooting | swiping | jumping | assisting)",
    "not_move": "(NOT | instead of | rather than | anywhere but) [GO] [TO] PLACE",
    "stay": """(stay | stays | staying | remain | remaining) [put | here | still | where i am | [IN] PLACE]
        | NOT (move | moving | movement) | (move | movement) : (no | none | nowhere | stay)""",
    "saying": """(oh | ah | well) shoot | shoot [, | !] (sorry | my bad | oops | wait | actually | i meant)
        | ACTION (left | right) | shoot [, | !] (no BALLS | right) $ | jump (over | back)""",
    "action": """((take | takes | taking | shoot | attempt | (go | going) for) (a | the | my) shot
        | SHOOT ([the | my | a | 1] ball | it | my shot | (a | the | for) (2 | 3) [[,] pointer | points | pts])
        | (swipe | swiping) ([at | for] (the | a) ball | WHO) | (assist | assists | assisting) [for] WHO [shot]
        | (jump | jumping) ((for | to get | to grab) [a | the] (ball | balls | rebound | rack) | to block | up | for it)
        | ((go | going) (for | with) | do | doing | use | using | try | attempt | perform | give | giving
            | provide | providing) (a | an | the) ACTION
        | the ACTION action | 1 ACTION | ACTION
        ) [action] [[from] (here | there | where i am) | (IN | from) my [current] SPOT]""",
    "step": "[GO] [from] PLACE TO PLACE",
    "start": """(start | starts | starting | begin | beginning | spawn | spawning) [me] [off | out] [the game]
        [SPOT [,]] [IN | from | IS] PLACE | my (start | starting) [SPOT] [IS] PLACE | (put | place | drop) me IN PLACE
        | PLACE (to start | (as | for | is) my (start | starting) [SPOT])""",
    "move": """[1] GO WAY [TO | for] [:] PLACE
        | [back | over | off | on | out | up | down] (to | > | into | onto) PLACE
        | TRAVEL WAY TO PLACE | (shift | relocate | step) PLACE | PLACE (as | for | is) my (new | next) (SPOT | stop)
        | [my] (new | next) (SPOT | stop) [IS] PLACE
        | (end | ending | finish | finishing | land | set up | post up | park me) [up | my turn] IN PLACE""",
    "standing": "[im | i am] [currently | standing | still] (IN | from) PLACE "
    "| ([my] current [SPOT] [IS] | currently) PLACE",
    "spot": "[my] SPOT [IS] PLACE",
    "initials": "[the] (dm | mr | dr)",
    "place": "PLACE",
    "vague": """[GO | start | starting] [TO | IN] (VAGUE [[,] HALF] | HALF [,] VAGUE)
        | [GO] ([(counter | anti) [,]] clockwise | counterclockwise | anticlockwise)""",
    "slang": "[GO TO] [a | the] SLANG",
    "round": "[for | in] [the] ((round | r | rd | turn) [#] number | (pre [,] game | pregame) [round])",
    "ahead": "[for | in] [the] next (round | turn)",
    "retract": """cancel $ | nvm | nevermind | never mind | jk | just kidding
        | (cancel | scratch | scrap | ignore | disregard | forget | undo) [all [of]]
          (that | it | this | everything | [the] above | my [last | previous] (ORDER | message))""",
    "same": "same (as [last round | last time | before] | again | order | thing) | ditto",
    "change": """actually | instead | correction | edit | [i] (changed | change | changing) my mind
        | change of (plan | plans) | on second (thought | thoughts) | i (meant | mean) [to] | meant
        | (change | switch) [from] ACTION to | typo | everything else [is | stays] the same
        | [COULD] (make (that | it | my ORDER) | (change | changing | switch | switching | swap | update | updating)
          [my | the] [ORDER | it | that | me] [to]) | (same | keep (the | my)) (move | action | SPOT)""",
    "pause": "no [,] (wait | sorry) | wait [[,] no] | hold on | oops | whoops",
    "unnamed": "(move | moving) to [the] _ | (action | move) : _",
    "closing": """(final answer | (lock | locked | locking) [it | that | me] in | locked | lets go | it is
        | (for | as | is) (my | the) ORDER | thats (all | it | my ORDER) [(for | from) me]) [, | !] $
        | it is | (as | is) my ORDER""",
    "wish": "(want | (id | would) [also] like | wish | choose | choosing | elect | opt | intend | plan | planning) to",
    "pick": """[here is | here are | heres | this is | for | as] [my | the] [final | new | updated | revised
            | official] [(round | r) number] ORDER [NOW] [IS | are] [to]
        | [COULD] ((put | mark | write) me (down [for | as] | in for | as | for | on) | sign me up for)
        | choose | pick | select | submit | confirm | choosing | picking | submitting | confirming
        | (lock | locking | locked) [me] in [for | with] | placeholder | prelim | [here is | heres] mine
        | [i | ive | i have] decided (: | on) | locking : | [my] (sub | subs) (: | IS | NOW) | subbing""",
    "take": """give me | gimme | try [to | and] | (id | would) like | want | take | taking | use | do
        | using | doing | (go | going | stick | sticking | roll | rolling) with | (go | going) for""",
    "casual": """lol | lmao | haha | xd | ah | hmm | hm | um | uh | well | yolo | fine | ugh | welp | eh | aww
        | (screw | send) it | why not | ez | easy | [i] (think | guess) | ig
        | (can | could | may) i [please] [get] | ((id | would) (love | prefer) | time) to
        | wish me luck | fingers crossed | here we go | here goes [nothing]
        | lets (do (this | it) | go) , | hope (this | it | that) (works | helps) | of course | obviously
        | [screw it] we ball | (aight | ok) bet | kobe | let it (fly | ride) | go big or go home
        | (playing | play) (it safe | safe | defense | offense) | (keeping | keep) it simple | what the (hell | heck)
        | no (guts no glory | regrets) | leggo | lfg | boom | woo | yay | ayy | uhh | umm | lmfao | hehe | i suppose
        | (pray | praying) [for me] | hoping for the best | nothing fancy
        | as (always | usual) | [for | worth] number [or number] (points | pts) | ? THANKS""",
    "polite": """ok | okie [dokie] | okay | k | kk | alright | alrighty | all right | aight | yes | yeah | yep
        | sure | done | oh | (hi | hey | hello | yo | heya | hiya | [good] (morning | afternoon | evening)) [ALL]
        | [@] host | my bad
        | (sorry | sry | soz | apologies) [(im | for being) late | for the (delay | wait | late (ORDER | reply))]
        | final | confirmed | THANKS | gl [hf] [ALL] | glhf | good luck [to] [ALL] (, | ! | $)
        | have a (good | great | nice) (day | night | evening | 1 | weekend) | have fun | (much | greatly) appreciated
        | appreciate (it | you) | tyvm | tia | thanks in advance | gm | gg | howdy | sup | cool | gotcha
        | hope (im | its | this is) not [too] late | just (woke up | got (home | back) | saw this)
        | (almost | nearly) forgot
        | (talked | spoke) (to | with) (my | the) team | as discussed | here you go
        | if thats (ok | okay | alright) | is that (ok | okay) [?] | let me know if that works""",
    "please": """(please | pls | plz) [? $] | kindly | if you please | NOW | (for | from) me | for now | today
        | if possible | again | once (more | again) | 1 more time | as (well | planned) | too""",
    "me": "i | im | ill | imma | ima | let me | lemme | [COULD] have me",
    "will": """am | will | shall | gonna | gunna | finna | wanna | be | lets | just | go ahead and | still | go
        | (going | [ive | have] decided) to | going""",
    "some_balls": """(BUY | SPEND) [some | all] [my] [BALLS | garnets] | COUNT BALLS | EXTRA ball | GARNETS
        | UNITS""",
    "article": "a | an",
    "either": "or",
    "comma": ", | : | > | +",
    "cheer": "!",
    "joint": """and | then | n | also | plus | so | first | now | after [that | which] | afterwards | afterward | next $
        | finally | followed by | before | while""",
}


_PIECE = re.compile(r"\w+|\S")
_DRAWN_OUT = re.compile(r"(?<=([a-z]))\1\1+$|(?<=y)y$")
# In the order written, so that a choice of words is a range of characters, which compiles much faster.
_PIECES = dict.fromkeys([*COUNTS, *_PIECE.findall(" ".join([*PARTS.values(), *KINDS.values()]))])
_VOCABULARY = [piece for piece in _PIECES if piece not in (*"([|])$", *PARTS, "number")]
_CODES = {word: chr(code) for code, word in enumerate(_VOCABULARY, 0x100)}
_WORDS = {code: word for word, code in _CODES.items()}


class Phrase(NamedTuple):
    kind: str
    words: tuple[str, ...]


class _Pattern(NamedTuple):
    regex: str
    first: str  # The words that it can begin with.
    is_optional: bool = False


@cache
def _pattern(text: str) -> _Pattern:
    if text == "number":
        numbers = "".join(map(code, COUNTS))
        return _Pattern(f"[{numbers[0]}-{numbers[-1]}]", numbers)
    if text in _CODES or text == "$":
        return _Pattern(_CODES.get(text, text), _CODES.get(text, ""))
    return _choices(iter(_PIECE.findall(PARTS.get(text, text))))


def _choices(pieces: Iterator[str], is_optional: bool = False) -> _Pattern:
    """Those up to the closing bracket."""
    regex, first, at_start, may_be_empty = "", "", True, is_optional
    for piece in takewhile(lambda piece: piece not in ")]", pieces):
        if piece == "|":
            regex, at_start, may_be_empty = regex + "|", True, may_be_empty or at_start
            continue
        inner = _choices(pieces, piece == "[") if piece in "([" else _pattern(piece)
        regex, first = regex + inner.regex, first + inner.first * at_start
        at_start = at_start and inner.is_optional
    return _Pattern(f"(?:{regex}{'|' * is_optional})", first, may_be_empty or at_start)


@cache
def _kinds_from(code: str) -> list[tuple[str, re.Pattern[str]]]:
    """Trying every kind at every word would be slow, and so would compiling them all."""
    patterns = {kind: _pattern(text) for kind, text in KINDS.items()}
    return [(kind, re.compile(each.regex)) for kind, each in patterns.items() if code in each.first]


@lru_cache(maxsize=8192)
def code(word: str) -> str:
    """A word may be clipped ("movin"), and a courtesy drawn out ("heyy", "lets gooo")."""
    usual = word + "g" if word.endswith("in") and len(word) > 3 else _DRAWN_OUT.sub("", word[:20])
    return _CODES.get(word) or (usual != "shoot" and _CODES.get(usual)) or _CODES[misspelt(word)]


@lru_cache(maxsize=4096)
def _phrase(kind: str, codes: str) -> Phrase:
    return Phrase(kind, tuple(map(_WORDS.__getitem__, codes)))


def phrases_in(codes: str) -> list[Phrase]:
    """A word that begins no phrase is one of the kind `other`."""
    phrases, at = [], 0
    while at < len(codes):
        kind, end = "other", at + 1
        for name, pattern in _kinds_from(codes[at]):
            if found := pattern.match(codes, at):
                kind, end = name, found.end()
                break
        phrases.append(_phrase(kind, codes[at:end]))
        at = end
    return phrases
