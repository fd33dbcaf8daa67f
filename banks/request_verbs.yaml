# The verbs by which an instruction is known. `request/verbs.py` reads them.

# To change a program.
work: >-
  accept adapt add adjust adopt allow apply audit augment avoid backfill break build bump cache calculate centralize
  change clarify clean compute configure consolidate convert copy count create decouple deduplicate define delete
  deploy deprecate describe design detect disable display document download drop edit emit enable encrypt enforce
  ensure expand export expose extend extract filter fix generate give handle hide honor honour hook ignore implement
  import improve include increase integrate introduce let limit list load log lower make mark mention merge migrate
  minimise minimize modify move notify optimise optimize parse pass persist pin port preserve prevent print provide
  publish put raise read rebuild record redeem reduce refactor refine register reject release remove rename render
  reorganize replace replicate resolve respect restore restructure retry return reuse revert review rework rewrite
  save scaffold schedule search send set ship show simplify skip sort speed split standardize stop store support
  switch sync teach test throw track translate turn unify update upgrade upload use validate warn wire wrap write

# To operate a program, as in the steps of a reproduction.
use: >-
  call click clone do enter execute go install launch login look navigate notice observe open press run scroll see
  select start tap try type visit wait

other: >-
  ask check compare confirm explain find get keep take tell verify

# After one of these, the first word is no verb: "list of books".
not_an_object: >-
  of not do have fail you we i no

# "Import error" names a fault.
often_nouns: >-
  render import export build parse load test merge sort search install
fault_nouns: >-
  error failure crash bug regression issue

# "Ensure it is saved" is an instruction, though "export button is broken" is not.
take_a_clause: >-
  ensure make verify check confirm let fix assert notice see observe
