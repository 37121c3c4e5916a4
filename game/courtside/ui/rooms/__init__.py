"""Playing with friends from a link. `live/room.py` has the model.

door    opening a room, and the ways back into one
ends    what a browser keeps of a room, and its end of the exchange: the owner's, a guest's or a television's
screen  the lobby, and the interface through which a game draws the room once it has started
"""
