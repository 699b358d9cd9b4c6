"""All that leaves the core: events, their words and codec, and the View that they fold into."""
