"""The scout: what a player's results give away, and what to do about it.

knowledge  what a player and the teammates who share were told; a `notebook` is the same, typed in
belief     where the opponents can be, which `tracking` follows from round to round and `report` puts in words
advice     each order's chances, from `playouts` of matches that fit, on `floors` that play thousands at once
findings   the records that the report and the advice are
"""
