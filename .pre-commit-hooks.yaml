- id: drypull-check
  name: drypull check
  description: Say of AzerothCore SQL what the server would log, and what is probably a mistake.
  entry: drypull check
  language: python
  files: (?i)\.sql$
  exclude: (?i)(^|/)(\w+_)?db[-_](auth|characters)/
  # One run for all the files, since one may define what another uses.
  require_serial: true
