"""The connection to a MySQL or MariaDB world database, which the core may not open itself.

`address` reads a URL or a worldserver.conf. `connection` opens it with PyMySQL, read-only, and
hands it to the core's loader. The password stays in memory: it reaches the core's own process over
that one's stdin, and is in no replay, message or argument.
"""
