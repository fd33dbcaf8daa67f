# What sets a project's behaviour off, besides a command or a call. A key is stored as an answer, so it never changes.
# How each one shows is under `entry_points` in each file of banks/languages/. In a label, {} stands for where it is.

# For a program that no manifest names.
start: 'Starting the program ({})'
triggers:
  http: 'An HTTP request (routes in {})'
  screen: 'A screen or page ({})'
  job: 'A background job ({})'
  message: 'A message from a queue ({})'
  schedule: 'A schedule ({})'
  console: 'A console command ({})'
  plugin: 'A plugin hook (declared in {})'
  editor: 'An editor command or event ({})'
  extension: 'A browser extension event ({})'
  action: 'A GitHub Actions step ({})'
