"""The site around the games: the app, its addresses, home, the rules and what is saved."""
