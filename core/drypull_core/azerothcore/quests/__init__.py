"""Quests from SQL, and how far each player is with them.

`definition` reads a quest's rows. `journal` answers in the server's terms from the general quest
log, `availability` says why a quest is not on offer, and `progress` takes one from accepted to
rewarded. `credit` hears of kills. `characters` knows what all of them ask about a player. The pages
on which a quest is offered are in `talk`, above.
"""
