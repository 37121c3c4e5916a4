"""Every phrase that the reader understands.

In a pattern, `(a | b)` is a choice, `[a]` may be left out, `$` is the end of the line, `number` is any number,
`_` an unknown word, and a word in capitals is an entry of `PARTS`. The first choice that fits is taken.
`meaning` gives the kinds that name a part their values, and `sentence` says where the other kinds may stand.
"""

from courtside.blacktop.reading.grammar.words import ACTIONS, HALF, MISSPELT, PLACES, SLANG, VAGUE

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
        | come | wander | (with | w ,) [a] (move | movement) | (change | switch) [my] (SPOT | spots | positions)""",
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
    "| mate | dude | bro | ref",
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
        | the ACTION action | ACTION
        ) [action] [[from] (here | there | where i am) | (IN | from) my [current] SPOT]""",
    "step": "[GO] [from] PLACE TO PLACE",
    "start": """(start | starts | starting | begin | beginning | spawn | spawning) [me] [off | out] [the game]
        [SPOT [,]] [IN | from | IS] PLACE | my (start | starting) [SPOT] [IS] PLACE | (put | place | drop) me IN PLACE
        | PLACE (to start | (as | for | is) my (start | starting) [SPOT])""",
    "move": """GO WAY [TO | for] [:] PLACE
        | [back | over | off | on | out | up | down] (to | > | into | onto) PLACE
        | TRAVEL WAY TO PLACE | (shift | relocate | step) PLACE | [my] (new | next) (SPOT | stop) [IS] PLACE
        | (end | ending | finish | finishing | land | set up | post up | park me) [up | my turn] IN PLACE""",
    "standing": "[im | i am] [currently | standing | still] (IN | from) PLACE | [my] current [SPOT] [IS] PLACE",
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
        | [i | ive | i have] decided (: | on) | locking :""",
    "take": """give me | gimme | try [to | and] | (id | would) like | want | take | taking | use | do
        | using | doing | (go | going | stick | sticking | roll | rolling) with | (go | going) for""",
    "casual": """lol | lmao | haha | xd | ah | hmm | hm | um | uh | well | yolo | fine | ugh | welp | eh | aww
        | (screw | send) it | why not | ez | easy | [i] (think | guess) | ig
        | (can | could | may) i [please] [get] | ((id | would) (love | prefer) | time) to
        | wish me luck | fingers crossed | here we go | here goes [nothing]
        | lets (do (this | it) | go) , | hope (this | it | that) (works | helps) | of course | obviously
        | as (always | usual) | [for | worth] number [or number] (points | pts) | ? THANKS""",
    "polite": """ok | okie [dokie] | okay | k | kk | alright | alrighty | all right | aight | yes | yeah | yep
        | sure | done | oh | (hi | hey | hello | yo | heya | hiya | [good] (morning | afternoon | evening)) [ALL]
        | [@] host | my bad | sorry [(im | for being) late | for the (delay | wait | late (ORDER | reply))]
        | final | confirmed | THANKS | gl [hf] [ALL] | glhf | good luck [to] [ALL] (, | ! | $)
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
