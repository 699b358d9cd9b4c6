"""Where rows come from: files, a checkout's data/sql, or a live database."""
