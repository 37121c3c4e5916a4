"""Every phrase that the reader understands, and how they are found.

In a pattern, `(a | b)` is a choice, `[a]` may be left out, `$` is the end of the line, `number` is any number,
`_` an unknown word, and a word in capitals is an entry of `PARTS`. The first choice that fits is taken.
To find the phrases in a line, each word becomes one character, and all the patterns one regex.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from courtside.blacktop.reading.words import ACTIONS, COUNTS, NEAR_MISSES, PLACES, SLANG, VAGUE, stand_in

PARTS = {
    "ACTION": " | ".join(ACTIONS),
    "SLANG": " | ".join([*SLANG, *NEAR_MISSES]),
    "SHOOT": "shoot | shoots | shooting",
    "PLACE": f"[the] ({' | '.join(PLACES)}) [spot | zone | area | side | position | location | corner | wing]",
    "VAGUE": f"[the] ({' | '.join(VAGUE)})",
    "GO": "move | moves | moving | mv | go | goes | going | head | heads | heading | run | running | walk "
    "| walking | rotate | rotating | slide | sliding | dribble | dribbling | goto",
    "TRAVEL": """step | stepping | shift | shifting | drop | dropping | drive | driving | cut | cutting | travel
        | relocate | relocating | reposition | repositioning | proceed | sprint | sprinting | swing | swinging
        | roll | rolling | return | returning | headed | get | getting | hop | hopping | shuffle | shuffling | dip
        | dipping | scoot | scooting | hustle | jog | skip | pop | popping | cross | sneak | rush | dash | transition
        | advance | drift | drifting | push | fall | falling | retreat | bounce | leave | leaving | exit | come
        | wander | stroll | slip | fade | float | migrate | (make | making) my way | (take | send | put | bring) me
        | (with | w ,) [a] (move | movement) | (change | switch) [my] (SPOT | spots | positions)""",
    "WAY": """[me | myself] [on | 1 [spot | space | step]] [over | back | up | down | out | across | along | around
        | left | right | straight | clockwise | counterclockwise | counter [,] clockwise | anticlockwise]""",
    "TO": "to | into | onto | toward | towards | >",
    "IN": "in | at | on | inside | @",
    "SPOT": "location | position | spot | loc | pos",
    "IS": ": | is | (will | to | would) be | is (going to | gonna) be",
    "BUY": "buy | buys | buying | purchase | purchases | purchasing",
    "SPEND": "spend | spends | spending | pay | paying | use | using | trade | trading | cash in",
    "COUNT": "number [x] | x number | a [single] | an | another",
    "EXTRA": "extra | additional",
    "RACK": "(for | to | into) the rack",
    "BALLS": "[EXTRA | more | new] (ball | balls) [RACK]",
    "UNITS": "ball | balls | garnet | garnets",
    "THANKS": "[many] (thanks | thank you) [so much | very much | a (lot | bunch | ton) | in advance | kindly] "
    "[for (hosting | waiting | the reminder)] | ty | tysm | tyvm | tia | thx | thnx | ta | cheers",
    "GARNETS": "[my] number [of my] (garnets | garnet | g)",
    "PRICE": "(for | with | using | ,) GARNETS | (with | using) [my] garnets | for number",
    "COULD": "(can | could | would) you [please]",
    "FIELD": "BUY [a | an | any] [BALLS] | BALLS [bought | purchased | purchase | to buy] | extra | extras",
    "ASKED": "FIELD (: | ? [:]) | (balls | buy | purchase) ,",
    "NOT": "dont | do not | not | wont | will not | no | never",
    "NOW": "[for] (this | the) (round | turn | time [around] | 1)",
    "ORDER": "order | orders | submission | answer | plan | play | turn | choice | pick | decision | action "
    "| act | actions | move | moves | movement | destination | dest | call | picks | choices | selection",
    "ALL": "all | everyone | guys | team | host | hosts | yall | there | friend | man | boss | chief "
    "| mate | dude | bro | ref | coach | folks | fam | gang | sir | pal | buddy | mods | lads | friends",
    "WHO": "somebody [s] | (my | a | the) (teammate | teammates | team | partner | shooter)",
}

KINDS = {
    "holding": "(i have | i got | ive got | i only have | i dont have) (number | a | no | any) UNITS [left] "
    "| no BALLS [left] so",
    "other": "_ | (a | your | my) dm | dm (me | you | us) | mr host | (do | will | shall | am) i",
    "blank": "(FIELD | action | move) : $",
    "no_buy": """ASKED (no [BALLS | thanks] | nope | nah | none | nothing | n [, a] | false | ,)
        | (wait [,] no (buying | spending) | NOT [be] (BUY | SPEND))
          [anything | [a | an | any] BALLS | [any | my] garnets]
        | (no | 0) (BALLS (BUY | bought | purchased | needed) | garnets (spent | used)) | nothing (to buy | bought)
        | without buying [anything] | (save | saving | keep | keeping) my garnets
        | (BUY | SPEND) (nothing | none | no BALLS | no garnets) | garnets [spent] : 0
        | (cancel | skip | scrap | scratch | remove | forget | undo | never mind | nvm)
          [the | my | that] (BALLS [BUY] | BUY)""",
    "no_balls": "(no | 0 | without) (BALLS | garnets | extras)",
    "buy": """(SPEND [:] GARNETS | [garnets] (spend | spending | spent) [:] (GARNETS | number))
            [[on | for | , | [to | and] (BUY | get | add)] [COUNT] BALLS]
        | GARNETS (for | on | > | to buy) [COUNT] BALLS | ASKED GARNETS
        | (ASKED ((yes | y | yeah | true) [[,] number BALLS | [,] number $] | [+] number [BALLS | x | extra])
            | BUY [:] [me] [+] (COUNT [more] BALLS | number [x | RACK] | x number)
              [for (the | my) (team | teammates)]
            | COUNT BALLS (bought | purchased | purchase) | BALLS (bought | purchased | to buy) number
            | BUY [the | extra] ball [x number] | make (that | it) COUNT BALLS
            | (add | adding) (COUNT BALLS | EXTRA ball) [to (that | it | my ORDER)]
            | (put | putting | throw | toss) COUNT BALLS (in | on) the rack | (get | grab) me COUNT BALLS
            | [(can | could | may) i] (get | getting | grab | grabbing) COUNT BALLS
              (with | using | for) (GARNETS | [my] garnets)
        ) [PRICE]""",
    "balls": """(+ [COUNT] BALLS | (COUNT EXTRA balls | [COUNT] EXTRA ball) [RACK]
        | COUNT (ball | balls) (RACK | please | pls | plz)) [PRICE]""",
    "not_action": "(NOT | instead of | rather than) ACTION | wait [,] no (shooting | swiping | jumping | assisting)",
    "not_move": "(NOT | instead of | rather than | anywhere but) [GO] [TO] PLACE",
    "stay": """(stay | stays | staying | remain | remaining) [put | here | still | where i am | [IN] PLACE]
        | NOT (move | moving | movement) | (move | movement) : (no | none | nowhere | stay)""",
    "saying": """(oh | ah | well) shoot | shoot [, | !] (sorry | my bad | oops | wait | actually | i meant)
        | ACTION (left | right) | shoot [, | !] (no BALLS | right) $ | jump (over | back)""",
    "action": """((take | takes | taking | shoot | shooting | attempt | attempting | (go | going) for
            | (put | putting) up) (a | an | the | my) [open] (shot | 3 [[,] pointer] | 2 [,] pointer)
        | (use | using) my [last] ball to shoot | SHOOT ([the | my [last] | a | 1] ball | it [is] | the rock
            | [a | the | for] (2 | 3) [,] pointer
            | (a | the | for) (2 | 3) [points | pts] | from (deep | downtown | 3)) | action : shot
        | (swipe | swiping) ([at | for] (the | a | their) (ball | balls) | WHO | it [is])
        | (assist | assists | assisting) [for] WHO [shot] | (jump | jumping) ([up] (for | to get | to grab) [a | the]
            (ball | balls | rebound | rebounds | rack | block | board | boards) | to block | up | for it)
        | ((go | going) (for | with) | do | doing | use | using | try | trying | attempt | attempting | perform
            | give | giving | provide | providing | make | throw | get) (a | an | the) ACTION
        | the ACTION action | 1 ACTION | ACTION
        ) [action | attempt] [[from] (here | there | where i am) | (IN | from) my [current] SPOT]""",
    "step": "[GO] [from] PLACE TO PLACE",
    "start": """(start | starts | starting | begin | beginning | spawn | spawning) [me] [off | out] [the game]
        [SPOT [,]] [IN | from | IS] PLACE | my (start | starting) [SPOT] [IS] PLACE | (put | place | drop) me IN PLACE
        | PLACE (to start | (as | for | is) my (start | starting) [SPOT])""",
    "move": """(move | moving) 2 PLACE | [1] GO WAY [TO | for] [:] PLACE
        | [back | over | off | on | out | up | down] (to | > | into | onto) PLACE [(i | we) go]
        | TRAVEL WAY TO PLACE | (leave | leaving) for PLACE | (shift | relocate | step) [:] PLACE
        | PLACE is where (im | ill) (GO | headed)
        | PLACE (as | for | is) my (new | next) (SPOT | stop) | [my] (new | next) (SPOT | stop) [IS] PLACE
        | (end | ending | finish | finishing | land | landing | (set | post | wind) up) [up | my turn] IN PLACE""",
    "standing": "[im | i am] [currently | standing | still] (IN | from) PLACE "
    "| ([my] current [SPOT] [IS] | currently) PLACE",
    "spot": "[my] SPOT [IS | ,] PLACE",
    "initials": "[the] (dm | mr | dr)",
    "place": "PLACE",
    "vague": """[GO | start | starting] [TO | IN] VAGUE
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
        | (for | as | is) [my | the] ORDER | (thats | that is) (all | it | final | my [final] ORDER) [(for | from) me]
        | final (decision | order)) [, | !] $
        | it is | (as | is) my ORDER""",
    "wish": "(want | (id | would) [also] like | wish | choose | choosing | elect | opt | intend | plan | planning) to",
    "pick": """[here is | here are | heres | this is | for | as] [my | the] [final | new | updated | revised
            | official] [(round | r) number] ORDER [NOW] [IS | are] [to]
        | [COULD] ((put | mark | write) me (down [for | as] | in for | as | for | on) | sign me up for)
        | [ive | i have] (chosen | picked) | chose | choose | pick | select | submit | confirm | choosing | picking
        | selecting | submitting | confirming | sending in | set my ORDER (to | as)
        | (lock | locking | locked) [me] in [for | with] | placeholder | prelim | [here is | heres] mine
        | [i | ive | i have] decided (: | on) | locking : | [my] (sub | subs) (: | IS | NOW) | my sub | subbing""",
    "take": """give me | gimme | try [to | and] | (id | would) like | want | take | taking | use | do
        | using | doing | (go | going | stick | sticking | roll | rolling) with | (go | going) for""",
    "casual": """lol | lmao | lmfao | haha | hahaha | hehe | xd | ah | hmm | hm | um | umm | uh | uhh | er | eh | meh
        | well | welp | ugh | aww | bruh | yolo | fine | ez | easy [peasy] | simple | boom | bam | bang | woo | yay
        | ayy | whatever | anyway | anyways | honestly | tbh | ngl | obviously | obv | of course | ofc | naturally
        | definitely | def | for sure | ftw | baby | bet | leggo | lfg | (screw | send) it | why not
        | [i] (think | guess | suppose | reckon) | ig | (can | could | may) i [please] [get]
        | ((id | would) (love | prefer) | [its] time) to | wish me luck | fingers crossed | here we go [again]
        | here goes [nothing] | lets (do (this | it) | go | get it) , | hope (this | it | that) (works | helps)
        | (playing | play) (it safe | safe | defense) | (keeping | keep) it simple | gotta | (have | need) to
        | [i] pray | kobe | swish | buckets | let it (fly | ride) | final round | as (always | usual)
        | [for | worth] number [or number] (points | pts) | ? THANKS""",
    "polite": """ok | okie [dokie] | okay | k | kk | alright | alrighty | all right | aight | ight | yes | yeah | yea
        | yep | yup | sure | done | oh | cool | gotcha | got it | final | confirmed | submitted | my bad
        | (hi | hey | hello | yo | heya | hiya | howdy | sup | gm | greetings | [good] (morning | afternoon | evening)
            | THANKS | gl [hf] | glhf | gg) [ALL] | [@] host | bro | dude | man | boss | chief | mate | sir
        | (sorry | sry | soz | apologies) [(im | for being) late | for (making you wait | keeping you waiting)
            | (for | about) the (delay | wait | holdup | late (ORDER | reply))]
        | (good | best of) luck [to] [ALL] (, | ! | $) | (much | greatly) appreciated | appreciate (it | you)
        | have a (good | great | nice) (day | night | evening | 1 | weekend) | have fun | good night | gn
        | hope (im | its | this is) not [too] late | (almost | nearly) forgot
        | as (discussed | promised | agreed) | here you (go | are)
        | if thats (ok | okay | alright) | is that (ok | okay) [?] | let me know if that works""",
    "please": """(please | pls | plz | plox) [? $] | kindly | if you please | NOW | (for | from) me | for now | today
        | tonight | tentatively | if possible | again | once (more | again) | 1 more time
        | as (well | planned) | too""",
    "me": "i | im | ill | imma | ima | let me | lemme | [COULD] have me",
    "will": """am | will | shall | gonna | gunna | finna | wanna | be | lets | just | go ahead and | still | go
        | simply | (going | [ive | have] decided) to | going""",
    "some_balls": """(BUY | SPEND) [some | all] [my] [BALLS | garnets] | COUNT BALLS | EXTRA ball | GARNETS
        | UNITS""",
    "article": "a | an",
    "either": "or",
    "comma": ", | : | > | +",
    "cheer": "!",
    "joint": """and | then | n | also | plus | so | first | now | after [that | which] | afterwards | afterward | next $
        | thereafter | finally | lastly | firstly | second | secondly | followed by | before | while""",
}


_PIECE = re.compile(r"\w+|\S")
_DRAWN_OUT = re.compile(r"(?<=([a-z]))\1\1+$|(?<=y)y$")
# In the order written, so that a choice of words is a range of characters, which compiles much faster.
_PIECES = dict.fromkeys([*COUNTS, *_PIECE.findall(" ".join([*PARTS.values(), *KINDS.values()]))])
_VOCABULARY = [piece for piece in _PIECES if piece not in (*"([|])$", *PARTS, "number")]
_CODES = {word: chr(code) for code, word in enumerate(_VOCABULARY, 0x100)}
_WORDS = {code: word for word, code in _CODES.items()}
_SYNTAX = {"(": "(?:", ")": ")", "[": "(?:", "]": "|)", "|": "|", "$": "$"}
_SYNTAX["number"] = f"[{_CODES[COUNTS[0]]}-{_CODES[COUNTS[-1]]}]"


class Phrase(NamedTuple):
    kind: str
    words: tuple[str, ...]


def _regex(pattern: str) -> str:
    pieces = _PIECE.findall(pattern)
    return "".join(_SYNTAX.get(each) or _CODES.get(each) or f"(?:{_regex(PARTS[each])})" for each in pieces)


@cache
def _any_phrase() -> re.Pattern[str]:
    return re.compile("".join(f"(?P<{kind}>{_regex(pattern)})|" for kind, pattern in KINDS.items()) + ".")


@lru_cache(maxsize=8192)
def code(word: str) -> str:
    """A word may be clipped ("movin"), and a courtesy drawn out ("heyy", "lets gooo")."""
    usual = word + "g" if word.endswith("in") and len(word) > 3 else _DRAWN_OUT.sub("", word[:20])
    return _CODES.get(word) or (usual != "shoot" and _CODES.get(usual)) or _CODES[stand_in(word)]


@lru_cache(maxsize=4096)
def _phrase(kind: str, codes: str) -> Phrase:
    return Phrase(kind, tuple(map(_WORDS.__getitem__, codes)))


@lru_cache(maxsize=8192)
def phrases_in(codes: str) -> list[Phrase]:
    """A word that begins no phrase is one of the kind `other`."""
    return [_phrase(found.lastgroup or "other", found[0]) for found in _any_phrase().finditer(codes)]
