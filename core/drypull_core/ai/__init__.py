"""The built-in AI.

`turns` lets each actor think every `rules.think_ms`, with the AI that its `ai` key names:
`creature`, which hunts by threat, or one of the roles of `party`. Either also runs the actor's
`rows`, which are content. They hear of fights through the rules' hooks.
"""
