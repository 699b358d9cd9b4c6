"""The replay file.

A file is a signature followed by checksummed `parts`: a `header`, then `chunks` of lines and events
with key frames between them, then an `index` and an end mark. `writer` appends the parts, and
`recorder` feeds it from a running world. `paths` keeps the file names in a header relative, and
`forward_compat` reads what a later release has added. `outputs` says what may be overwritten.
"""
