"""The script panel: a creature's SmartAI rows as sentences, with where each of them stands.

`subject` chooses whose script to show, and `outline` reads its rows from the content and words them
once. `status` says from the view what each row is doing at this moment. `table` lays the rows out,
`edges` writes the frame around them, and `details` explains the selected one. `panel` puts these
together and takes the keys.
"""
