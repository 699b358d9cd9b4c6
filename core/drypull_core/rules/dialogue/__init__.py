"""Speech, gossip and quests.

`menus` holds the page that a player has open, and checks each choice against it. `gossip` and
`quests` fill those pages from the content, hiding what `conditions` rule out. `chat` is speech and
dot commands.
"""
