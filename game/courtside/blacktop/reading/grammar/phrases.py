"""Every phrase that the reader understands.

In a pattern, `(a | b)` is a choice, `[a]` may be left out, `$` is the end of the line, `number` is any number,
`_` an unknown word, and a word in capitals is an entry of `PARTS`. The first choice that fits is taken.
"""

from courtside.blacktop.reading.grammar.words import ACTIONS, MISSPELT, PLACES, SLANG, VAGUE

PARTS = {
    "ACTION": " | ".join(ACTIONS),
    "SLANG": " | ".join([*SLANG, *MISSPELT]),
    "SHOOT": "shoot | shoots | shooting",
    "PLACE": f"[the] ({' | '.join(PLACES)}) [spot | zone | area | side | position | location | corner | wing]",
    "VAGUE": f"[the] ({' | '.join(VAGUE)})",
    "GO": "move | moves | moving | mv | go | goes | going | head | heads | heading | run | running | walk "
    "| walking | rotate | rotating | slide | sliding | dribble | dribbling | goto",
    "TRAVEL": "step | shift | shifting | drop | dropping | drive | driving | cut | travel | relocate | relocating "
    "| proceed | sprint | swing | roll | return | returning | headed | make my way | take me | send me "
    "| hop | shuffle | dip | scoot | hustle | jog | skip | pop | cross | sneak | rush | dash | transition | advance",
    "WAY": "[me | myself] [on] [over | back | up | down | out | across | left | right | straight | clockwise "
    "| counterclockwise | counter [,] clockwise | anticlockwise]",
    "TO": "to | into | onto | toward | towards | >",
    "IN": "in | at | on | inside | @",
    "SPOT": "location | position | spot | loc",
    "IS": ": | is | will be",
    "BUY": "buy | buys | buying | purchase | purchases | purchasing",
    "SPEND": "spend | spends | spending | pay | paying | use | using",
    "COUNT": "number [x] | x number | a [single] | an | another",
    "EXTRA": "extra | additional",
    "RACK": "(for | to | into) the rack",
    "BALLS": "[EXTRA | more | new] (ball | balls) [RACK]",
    "UNITS": "ball | balls | garnet | garnets",
    "THANKS": "(thanks | thank you) [so much | very much | a lot | ALL] | (ty | tysm | thx | cheers) [ALL]",
    "GARNETS": "[my] number [of my] (garnets | garnet | g)",
    "FIELD": "BUY [a | an | any] [BALLS] | BALLS [bought | purchased | to buy] | extra | extras",
    "ASKED": "FIELD (: | ? [:]) | (balls | buy | purchase) ,",
    "NOT": "dont | do not | not | wont | will not | no | never",
    "NOW": "[for] (this | the) (round | turn | time | 1)",
    "ORDER": "order | orders | submission | answer | plan | play | turn | choice | pick | decision | action "
    "| act | actions | move | moves | movement | destination",
    "ALL": "all | everyone | guys | team | host | hosts | yall | there | friend | man | boss | chief "
    "| mate | dude | bro | ref",
    "WHO": "somebody [s] | (my | a | the) (teammate | teammates | team | partner | shooter)",
}

KINDS = {
    "holding": "(i have | i got | ive got | i only have | i dont have) (number | a | no | any) UNITS [left]",
    "other": "(a | your | my) dm | dm (me | you | us) | mr host | (do | will | shall | am) i",
    "blank": "(FIELD | action | move) : $",
    "no_buy": """ASKED (no [BALLS | thanks] | nope | none | nothing | n [, a] | false | ,)
        | NOT [be] (BUY | SPEND) [anything | [a | an | any] BALLS | [any | my] garnets]
        | (no | 0 | without) (BALLS [BUY | bought] | garnets [spent | used] | extras)
        | (BUY | SPEND) (nothing | none | no BALLS | no garnets) | (save | saving | keep | keeping) my garnets
        | (cancel | skip | scrap | remove | forget | undo) [the | my | that] (BALLS [BUY] | BUY)""",
    "buy": """(SPEND [:] GARNETS | [garnets] (spend | spending | spent) [:] (GARNETS | number))
            [[on | for | , | [to | and] (BUY | get)] [COUNT] BALLS]
        | GARNETS (for | on | > | to buy) [COUNT] BALLS | ASKED (yes | y | yeah | true) [[,] number [BALLS]]
        | (ASKED [+] number [BALLS] | BUY [:] [me] [+] (COUNT [more] BALLS | number [x] | x number)
            | BUY [the | extra] ball [x number] | + [COUNT] BALLS
            | [add | adding] (COUNT EXTRA balls | [COUNT] EXTRA ball) [RACK]
            | make (that | it) COUNT BALLS | (add | adding) COUNT (ball | balls) RACK
        ) [(for | with | using | ,) GARNETS | (with | using) [my] garnets | for number]""",
    "not_action": "(NOT | instead of | rather than) ACTION",
    "not_move": "(NOT | instead of | rather than | anywhere but) [GO] [TO] PLACE",
    "stay": """(stay | stays | staying | remain | remaining) [put | here | still | where i am | [IN] PLACE]
        | NOT (move | moving | movement) | (move | movement) : (no | none | nowhere | stay)""",
    "action": """((take | takes | taking | shoot | attempt | (go | going) for) (a | the | my) shot
        | SHOOT ([the | my | a | 1] ball | it | (a | the | for) (2 | 3) [[,] pointer | points | pts])
        | (swipe | swiping) ([at | for] (the | a) ball | WHO) | (assist | assists | assisting) WHO [shot]
        | (jump | jumping) ((for | to get | to grab) [a | the] (ball | balls | rebound | rack) | to block | up)
        | ((go | going) (for | with) | do | doing | use | using | try | attempt | perform) (a | an | the) ACTION
        | the ACTION action | ACTION
        ) [action] [[from] (here | there | where i am) | again] [please | NOW | for me]""",
    "step": "[GO] [from] PLACE TO PLACE",
    "start": """(start | starts | starting | begin | beginning | spawn | spawning) [me] [off | out] [the game]
        [SPOT] [IN | from | IS] PLACE | my (start | starting) [SPOT] [IS] PLACE | (put | place) me IN PLACE""",
    "move": """GO WAY [TO | for] [:] PLACE | [back | over | off | on] (to | >) PLACE | TRAVEL WAY TO PLACE
        | (shift | relocate | step) PLACE | (end | ending | finish | land) [up | my turn] IN PLACE
        | [my] (new | next) SPOT [IS] PLACE""",
    "standing": "[im | i am] [currently | standing | still] (IN | from) PLACE | [my] current [SPOT] [IS] PLACE",
    "spot": "[my] SPOT [IS] PLACE",
    "place": "PLACE",
    "round": "[for | in] [the] ((round | r | rd | turn) [#] number | (pre [,] game | pregame) [round])",
    "ahead": "[for | in] [the] next (round | turn)",
    "retract": """cancel $ | nvm | nevermind | never mind | jk | just kidding
        | (cancel | scratch | scrap | ignore | disregard | forget | undo)
          (that | it | this | the above | my [last | previous] (ORDER | message))""",
    "same": "same (as [last round | last time | before] | again | order | thing) | ditto",
    "change": """actually | instead | correction | edit | [i] (changed | change | changing) my mind
        | change of (plan | plans) | on second (thought | thoughts) | i (meant | mean) [to]
        | make (that | it | my ORDER) | [can you | could you] (change | changing | switch | switching | update)
          [my | the] [ORDER | it | that | me] [to]""",
    "pause": "no [,] wait | wait [[,] no] | hold on | oops | whoops",
    "unnamed": "(move | moving) to [the] _ | (action | move) : _",
    "closing": """(final answer | (lock | locked | locking) [it | that | me] in | locked | lets go | it is
        | for (my | the) ORDER | as my ORDER | is my ORDER | thats (all | it | my ORDER)) [, | !] $
        | it is | (as | is) my ORDER""",
    "wish": """(want | (id | would) (like | love | prefer) | wish | choose | choosing | elect | opt | intend
        | plan | planning | try) to""",
    "pick": """[here is | here are | heres | this is | for | as] [my | the] [final | new | updated | revised
            | official] [(round | r) number] ORDER [NOW] [IS | are] [to]
        | (put me down | sign me up) for | give me | gimme | (id | would) like | want | choose | pick | select
        | take | use | do | submit | try | choosing | picking | using | doing | submitting
        | (go | going | stick | sticking) with | (go | going) for | (lock | locking | locked) [me] in [for]""",
    "casual": """lol | lmao | haha | xd | oh | ah | hmm | hm | um | uh | well | yolo | fine | i think | i guess
        | THANKS | gl [hf] [ALL] | glhf | good luck [to] [ALL] | wish me luck | fingers crossed | here we go
        | here goes [nothing] | lets (do (this | it) | go) , | hope (this | it | that) works
        | [for | worth] number [or number] (points | pts)""",
    "polite": """ok | okay | k | alright | alrighty | all right | aight | yes | yeah | yep | sure | done
        | (hi | hey | hello | yo | heya | hiya | [good] (morning | afternoon | evening)) [ALL] | host | my bad
        | sorry [(im | for being) late | for the (delay | wait | late (ORDER | reply))] | final | confirmed
        | if thats (ok | okay | alright) | is that (ok | okay) [?] | let me know if that works""",
    "please": "please | pls | plz | NOW | for me | for now | if possible | as (well | planned) | too",
    "vague": """[GO | start | starting] [TO | IN] VAGUE
        | [GO] ([(counter | anti) [,]] clockwise | counterclockwise | anticlockwise)""",
    "will": """i | im | am | ill | imma | ima | will | shall | gonna | wanna | be | let me | lemme | lets | just
        | [(can | could) you [please]] have me | go ahead and | (going | time | [ive | have] decided) to
        | still | go | going""",
    "slang": "[a | the] SLANG",
    "some_balls": """(BUY | SPEND) [some | all] [my] [BALLS | garnets] | COUNT BALLS | (_ | EXTRA) ball | GARNETS
        | UNITS""",
    "either": "or",
    "joint": """, | : | > | + | ! | and | then | n | also | plus | so | first | now | after [that] | afterwards
        | afterward | next $ | finally | followed by | before | while""",
}
