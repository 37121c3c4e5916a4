"""Word lists, by the name of their `lexicon.Kind`. An underscore joins a phrase; apostrophes are left out."""

from courtside.blacktop.court import Location
from courtside.blacktop.orders import Action

_PAINT, _MID_RIGHT, _DEEP_RIGHT, _DEEP_MID, _DEEP_LEFT, _MID_LEFT = Location
_COUNTS = ("zero nil", "one single", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

MEANING: tuple[tuple[str, tuple[Action | Location | int, ...], str], ...] = (
    (
        "ACTION",
        (Action.SHOOT,),
        "shoot shoots shooting shootin take_a_shot take_the_shot take_my_shot taking_a_shot taking_the_shot "
        "takes_a_shot takes_the_shot",
    ),
    ("ACTION", (Action.SWIPE,), "swipe swipes swiping swipin swipeing"),
    ("ACTION", (Action.JUMP,), "jump jumps jumping jumpin"),
    ("ACTION", (Action.ASSIST,), "assist assists assisting assistin"),
    ("PLACE", (_PAINT,), "paint"),
    ("INITIALS", (_MID_LEFT,), "ml lm"),
    ("INITIALS", (_MID_RIGHT,), "mr rm"),
    ("INITIALS", (_DEEP_LEFT,), "dl ld"),
    ("INITIALS", (_DEEP_RIGHT,), "dr rd"),
    ("INITIALS", (_DEEP_MID,), "dm md"),
    ("VAGUE", (_MID_LEFT, _MID_RIGHT, _DEEP_MID), "mid middle"),
    ("VAGUE", (_MID_LEFT, _MID_RIGHT), "midrange mid_range"),
    ("VAGUE", (_DEEP_LEFT, _DEEP_RIGHT, _DEEP_MID), "deep"),
    ("VAGUE", (_MID_LEFT, _DEEP_LEFT), "left"),
    ("VAGUE", (_MID_RIGHT, _DEEP_RIGHT), "right"),
    ("VAGUE", (_DEEP_MID, _PAINT), "center centre"),
    ("LOOKALIKE", (Action.SHOOT,), "shot dunk dunking layup lay_up throw score fire short shout shoo sh"),
    ("LOOKALIKE", (Action.SWIPE,), "steal stealing steals swiped swiper wipe snipe swine swap sw"),
    (
        "LOOKALIKE",
        (Action.JUMP,),
        "block blocking blocks rebound rebounding jumped dump bump pump hop leap j",
    ),
    ("LOOKALIKE", (Action.JUMP, Action.SHOOT), "jumper"),
    ("LOOKALIKE", (Action.JUMP, Action.SWIPE), "defend defending defense defence guard"),
    ("LOOKALIKE", (Action.SHOOT, Action.SWIPE), "s"),
    ("LOOKALIKE", (Action.ASSIST,), "pass passing screen assisted support ast"),
    ("TYPO", (Action.SHOOT, Action.JUMP), "jumpshot jump_shot"),
    ("LOOKALIKE", (_PAINT,), "p pt pain pant pint point print paints basket hoop rim key post"),
    ("LOOKALIKE", (_DEEP_MID, _PAINT), "top"),
    *(("NUMBER", (count,), words) for count, words in enumerate(_COUNTS)),
    ("NUMBER", (12,), "twelve"),
    ("NUMBER", (), "all some few couple several max maximum many both half"),
)

PLAIN = {
    "STAY": (
        "stay stays staying remain remains remaining stand_still standing_still sit_tight hold_position "
        "hold_my_position same_spot same_place same_location same_position nowhere"
    ),
    "TURN": "clockwise counterclockwise anticlockwise counter_clockwise anti_clockwise cw ccw",
    "MOVE": (
        "move moves moving movement mv go goes going goto head heads heading run running walk walking "
        "destination travel rotate dribble slide relocate end_up ending_up"
    ),
    "TO": "to into onto toward towards > -> => → ⇒ ➡ ➜ ➔ ⟶ 👉",
    "AT": "in at from on @ inside leave leaving out_of currently current current_location current_position",
    "START": "start starts starting begin begins beginning spawn spawning",
    "SPOT": "location position spot loc pos",
    "LABEL": "action act",
    "BUY": "buy buys buying purchase purchases purchasing bought",
    "SPEND": "spend spends spending spent pay pays paying",
    "BALL": "ball balls basketball basketballs",
    "GARNET": "garnet garnets garnett garnetts garns g",
    "HAVE": "have has got hold holding holds own rack there theres ive",
    "NOT": (
        "not dont doesnt wont cant cannot never shouldnt wouldnt couldnt isnt arent aint neither nor "
        "without instead_of rather_than except avoid avoiding anything_but anywhere_but stop skip cancel "
        "cancelling canceling cancelled canceled forget remove undo scrap scratch ignore disregard withdraw "
        "retract no_longer refuse away_from nevermind_the never_mind_the nvm_the"
    ),
    "NO": "no nope nah none nothing n/a false",
    "RETRACT": (
        "nvm nevermind never_mind jk just_kidding kidding sike cancel_that cancel_it cancel_this "
        "cancel_my_order cancel_my_orders cancel_everything scratch_that scrap_that ignore_that ignore_this "
        "ignore_the_above disregard_that forget_that forget_it undo_that take_that_back take_it_back"
    ),
    "SAME": "same_as same_again same_order same_orders same_thing ditto",
    "CHANGE": (
        "actually instead change changing changed switch switching correction edit update updated meant "
        "mean make_that make_it rather wait oops sorry final revised changed_my_mind change_of_plans "
        "change_of_plan on_second_thought on_second_thoughts"
    ),
    "OR": "or either vs versus",
    "IF": (
        "if when unless otherwise else depending depends whether in_case provided assuming as_long_as until "
        "backup fallback"
    ),
    "HEDGE": (
        "maybe might perhaps probably prob probs possibly thinking considering leaning idk dunno unsure "
        "not_sure tentatively tentative wondering wonder tempted debating could example eg e_._g suppose "
        "hypothetically"
    ),
    "ASK": (
        "can_i could_i should_i may_i do_i am_i will_i would_i shall_i can_we should_we do_we does is_it "
        "is_there is_that are_we are_there what whats how hows why who whos which where_is where_do "
        "where_can when_is when_do when_can"
    ),
    "OTHER_TIME": (
        "last_round last_turn last_time previous previously earlier next_round next_turn next_time "
        "following_round later tomorrow yesterday was were had did didnt wasnt moved went shouldve "
        "should_have wouldve would_have couldve could_have after_that round_after old"
    ),
    "OTHER": (
        "you youre youll your u ur he hes hell she shes shell they theyre theyll them him her his their we "
        "someone somebody everyone everybody anyone nobody no_one teammate teammates opponent opponents "
        "people players said says told tell suggested"
    ),
    "SELF": "i ill im id me myself imma ima",
    "AND": "and then n & + plus also but just after before afterwards",
    "BREAK": ", ; / | ( ) - ... \t because cause cuz bc since so as",
    "STOP": ". ! ?",
    "COLON": ": =",
    "ARTICLE": "a an the my",
    "FILLER": (
        "will would like want wants wanna gonna going_for go_for go_with going_with am is are be been it "
        "its this that thats these for of with by do doing please pls plz plis thanks thank_you thx ty tysm "
        "cheers ok okay k kk alright all_right right_now right_away right_here yes yeah yea yep yup y sure "
        "true hi hey hello yo lol lmao haha hmm hm um uh well oh ah aw ugh now here again too still only up "
        "down over back out off way put place pick picks choose chooses choice select take takes taking use "
        "using used get add need try trying make lets let order orders submit submitting submission turn "
        "round pre game pregame time today tonight answer plan new next extra more another additional x "
        "lock locking locked confirm confirmed good_luck gl glhf hf gg luck good great nice fine cool bad "
        "late host chief boss guys team think guess should can shall must have_to has_to got_to gotta "
        "really definitely def first finally side area zone court corner wing points pts pointer everything "
        "very much no_worries no_problem no_matter_what why_not cant_wait dont_worry dont_care dont_mind "
        "if_possible if_thats_ok if_thats_okay if_thats_alright if_you_dont_mind if_you_can if_you_please "
        "if_you_could can_you could_you would_you decide decided intend prefer attempt opt opting wish "
        "reckon believe shalt elect request hereby yolo step steps space across around straight stick "
        "sticking keep keeping same dont_forget_to see_you dude bro man mate friend morning evening gm btw "
        "tho though anyway anyways asap sir note ps as_well as_my as_an all_good everything_else all_else"
    ),
    # Words that a letter's slip would make into game words, and sayings that only borrow one.
    "UNKNOWN": (
        "faint saint taint plaint lump hump rump sump jumpy snoot scoot soot hoot sheet swire painty "
        "jump_to_present jump_to_message jump_to_unread jump_the_gun jump_to_conclusions shoot_me shoot_you "
        "shoot_a_message nice_jump nice_assist nice_swipe nice_shooting thanks_for_the_assist stay_safe "
        "stay_tuned stay_strong stay_up staying_up stay_awake stay_calm stay_alive stay_cool stay_hydrated "
        "stay_warm buy_time"
    ),
}
