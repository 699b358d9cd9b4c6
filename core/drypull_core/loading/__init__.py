"""Files in, a checked Scenario out.

`loader` stacks the `layers`, and `build` turns the merged data into content: `schema.validate`
checks each key, `resolve` fills in what was left out, and `consistency` checks keys against each
other. `locate` finds a fault's line, and `census` refuses a huge file unparsed.
`warnings` is for what loads but is probably a mistake.
"""
