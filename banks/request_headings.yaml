# The headings and labels that name each section of a request, in lower case. The first section that matches wins.
# The form of a rule is described in request_wording.yaml.

sections:
  non_goal:
    whole:
      - non[- ]?goals?|out[- ]of[- ]scope|not in scope|not (?:included|doing|planned)|exclu(?:sions|ded)
      - 'won''t (?:have|do|fix)|future(?: \w+)?|deferred|what (?:we''re|we are|this is) not(?: \w+)?|no[- ]gos|非目标'
      - 不在范围内|不做|対象外|nicht im umfang|hors périmètre|вне рамок|не входит|nicht-ziele|fuera de alcance
    match: out of scope
    miss: scope

  reproduction:
    whole:
      - '(?:steps?|code|how|sample|example)(?:[/ ]\w+){0,3} (?:to )?reproduce(?: \w+){0,3}|to reproduce'
      - 'repro(?:duce|duction|ducer|ducible|ducing)?(?: steps| code| example)?|minimal \w+(?: example)?|mc?[vw]e'
      - what did you do|[复重]现步骤|шаги (?:для )?воспроизведения|как воспроизвести|pasos para reproducir
    match: steps to reproduce
    miss: steps

  expected:
    whole:
      - '(?:expected|desired)(?: (?:behaviou?r|results?|outputs?|outcomes?))?|expectations?'
      - 'what (?:did )?you expect(?:ed)?(?: \w+){0,3}|what should happen|[预期][期望](?:行为|结果)|ожидаем\w+ \w+'
    match: expected behavior
    miss: behavior

  criterion:
    whole:
      - 'acceptance(?: (?:criteri\w+|scenarios?|tests?))?|(?:success|exit|done) (?:criteri\w+|metrics)'
      - 'definition of done|done(?: when| means)?|dod|ac|measurable outcomes|independent test|checkpoint|scenario'
      - verification|how to (?:test|verify)|test plan|criteri(?:a|on)|验收标准|критерии \w+|akzeptanzkriterien
    match: acceptance criteria
    miss: acceptance rate

  question:
    whole:
      - (?:open|unresolved|outstanding) (?:questions?|issues|points)|questions?|unknowns|tbd|вопросы
    match: open questions
    miss: open source

  constraint:
    whole:
      - 'constraints?|non[- ]?functional(?: requirements?)?|nfrs?|restrictions|limits|guardrails'
      - (?:backwards? )?compatibility|(?:performance|security|technical) (?:requirements|goals)|invariants
      - 'forbidden(?: \w+)?|anti-behaviou?rs?|must not|约束|限制|ограничения'
    match: constraints
    miss: constants

  order:
    whole:
      - 'dependenc(?:ies|y)(?: (?:graph|chain))?|(?:execution|implementation) order|depends on|blocked by|sequencing'
    match: dependencies
    miss: depth

  aside:
    whole:
      - (?:user )?personas?|(?:target )?(?:audience|users)|stakeholders|risks?|mitigations?|trade-?offs
      - 'alternatives?(?: \w+){0,2}|workarounds?|versions?|environment|platform|operating system|os|installation'
      - 'system(?: (?:info\w*|details))?|references?|related(?: \w+)?|links|glossary|appendix|key entities'
      - screenshots?|why this priority|rationale|labels|status|created|priority|author|date|feature branch|branch
      - prerequisites|removed requirements|format|path conventions|parallel (?:example|opportunities)s?
      - implementation strategy|project structure|constitution check|complexity tracking|table of contents|impact
      - organization|code of conduct|assumptions?
    match: risks
    miss: risk scoring

  problem:
    whole:
      - 'problems?(?: statement)?|(?:actual|current|observed)(?: (?:behaviou?r|results?|outputs?|outcomes?|state))?'
      - '(?:describe the|the) (?:bug|problem)|bug(?: (?:summary|description|report))?'
      - 'what happen(?:ed|s)(?: instead)?|motivation|why|pain points?|what did you see(?: instead)?'
      - is your feature request related to a problem|as[- ]is|status quo
      - '(?:current|existing|present|old) (?:behaviou?r|situation)|what''s the problem(?: \w+){0,5}|问题|实际(?:行为|结果)'
      - проблема|фактическ\w+ \w+
    match: actual behavior
    miss: actual costs

  decision:
    whole:
      - (?:\w+ )?decisions?|(?:proposed|possible|suggested|potential) (?:fix|solution|implementation)s?
      - (?:technical )?(?:approach|design)|solution|fix|clarifications|architecture|tech(?:nology)? stack
    match: proposed fix
    miss: fixtures

  step:
    whole:
      - (?:sub-?)?tasks?|(?:next |implementation )?steps|to[- ]?dos?|(?:implementation|migration) plan|plan
      - implementation|work (?:items|breakdown)|action items|phases|milestones|slices|roadmap|任务|步骤|задачи|шаги
    match: tasks
    miss: task list view

  goal:
    whole:
      - goals?|objectives?|requirements?|(?:core |key |new )?(?:features|capabilities)|(?:in[- ])?scope
      - 'user stor(?:y|ies)|must[- ]haves?|(?:should|could|nice)[- ](?:to[- ])?haves?|deliverables?|what(?: changes)?'
      - 'describe the (?:solution|feature)(?: you(?:''d| would) like)?|proposal|proposed changes?|changes|purpose'
      - edge cases|feature request|目标|需求|цел[ьи]|требования|ziele|objetivos|objectifs
    match: requirements
    miss: required

  background:
    whole:
      - (?:additional )?(?:context|information|info)|background|notes?|logs?|anything else
    match: additional context
    miss: context menu

  open:
    whole:
      - description|summary|overview|details|introduction|(?:describe the )?issue|tl;dr|input|comment|vision
    match: description
    miss: descriptor

# These name an aside too: what was considered and not chosen.
alternatives:
  whole:
    - alternatives|alternative(?= \w\b|$)|(?:options|approaches|ideas|solutions) (?:considered|rejected)
    - (?:rejected|discarded|abandoned|considered|alternative|other(?! options)) (?:options?|approach(?:es)?|ideas?|solutions?|designs?)
    - rejected|ruled out|not chosen|also considered
  match: options considered
  miss: other options

# These say nothing when they are only one word of a longer heading.
too_common:
  whole:
    - what|why|done|ac|plan|changes|system|users|format|branch|date|status|priority|author|current|actual|design
    - input|platform|installation|labels|created|organization|links|limits|scope|issue|bug|comment|logs?
    - dependency|impact|deferred|future|excluded|fix|as[- ]is|rejected|ruled out|not chosen
  match: status
  miss: risks
