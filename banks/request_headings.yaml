# The headings and labels that name each section of a request, in lower case. The first section that matches wins.
# The form of a rule is described in request_wording.yaml.

sections:
  non_goal:
    whole:
      - non[- ]?goals?|out[- ]of[- ]scope|not in scope|not (?:included|doing|planned)|exclu(?:sions|ded)
      - 'won''t (?:have|do|fix)|future(?: \w+)?|deferred|what (?:we''re|we are|this is) not(?: \w+)?|no[- ]gos|非目标'
      - 不在范围内|不做|対象外|nicht im umfang|hors périmètre|вне рамок|не входит|nicht-ziele|fuera de alcance
      - nicht enthalten|abgrenzung|fuera del alcance|fora d[eo] escopo|范围外|不包含|スコープ外
    match: out of scope
    miss: scope

  reproduction:
    whole:
      - '(?:steps?|code|how|sample|example)(?:[/ ]\w+){0,3} (?:to )?reproduce(?: \w+){0,3}|to reproduce'
      - 'repro(?:duce|duction|ducer|ducible|ducing)?(?: steps| code| example)?|minimal \w+(?: example)?|mc?[vw]e'
      - what did you do|[复重]现步骤|шаги (?:для )?воспроизведения|как воспроизвести|pasos para reproducir
      - (?:schritte )?zu[mr] reprodu\w+|reproduktion\w*|(?:étapes )?(?:pour|de) reprodu\w+|passos para reproduzir|再現手順
    match: steps to reproduce
    miss: steps

  expected:
    whole:
      - '(?:expected|desired)(?: (?:behaviou?r|results?|outputs?|outcomes?))?|expectations?'
      - 'what (?:did )?you expect(?:ed)?(?: \w+){0,3}|what should happen|[预期][期望](?:行为|结果)|ожидаем\w+ \w+'
      - erwartete\w \w+|(?:comportement|résultat) attendu|(?:comporta\w+|resultado) esperado|期待\w{0,4}(?:動作|結果)
    match: expected behavior
    miss: behavior

  criterion:
    whole:
      - 'acceptance(?: (?:criteri\w+|scenarios?|tests?))?|(?:success|exit|done) (?:criteri\w+|metrics)'
      - 'definition of done|done(?: when| means)?|dod|ac|measurable outcomes|independent test|checkpoint|scenario'
      - verification|how to (?:test|verify)|test plan|criteri(?:a|on)|验收标准|критерии \w+|akzeptanzkriterien
      - abnahmekriterien|critères d'acceptation|crit[eé]rios de ace\w+|验收条件|受け?入れ?(?:条件|基準)|完了条件
    match: acceptance criteria
    miss: acceptance rate

  question:
    whole:
      - (?:open|unresolved|outstanding) (?:questions?|issues|points)|questions?|unknowns|tbd|вопросы
      - (?:offene )?fragen|offene punkte|questions ouvertes|preguntas|preguntas abiertas|открытые вопросы|待[定确]\w{1,3}|开放问题
    match: open questions
    miss: open source

  constraint:
    whole:
      - 'constraints?|non[- ]?functional(?: requirements?)?|nfrs?|restrictions|limits|guardrails'
      - (?:backwards? )?compatibility|(?:performance|security|technical) (?:requirements|goals)|invariants
      - 'forbidden(?: \w+)?|anti-behaviou?rs?|must not|约束|限制|ограничения'
      - einschränkungen|randbedingungen|nicht-?funktionale anforderungen|contraintes|restricciones|restrições|非功能性?需求|制約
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
      - umgebung|risiken|zielgruppe|annahmen|environnement|risques|entorno|ambiente|ri(?:esg|sc)os|окружение|риски
      - 环境|版本|风险|目标用户|参考(?:资料)?|環境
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
      - (?:tatsächliche|aktuelle)s \w+|ist-zustand|problème|comportement actuel|problema|comporta\w+ ac?tual|现状|実際の\w+
    match: actual behavior
    miss: actual costs

  decision:
    whole:
      - (?:\w+ )?decisions?|(?:proposed|possible|suggested|potential) (?:fix|solution|implementation)s?
      - (?:technical )?(?:approach|design)|solution|fix|clarifications|architecture|tech(?:nology)? stack
      - entscheidungen|décisions|decisiones|技术(?:方案|栈)|решения
    match: proposed fix
    miss: fixtures

  step:
    whole:
      - (?:sub-?)?tasks?|(?:next |implementation )?steps|to[- ]?dos?|(?:implementation|migration) plan|plan
      - implementation|work (?:items|breakdown)|action items|phases|milestones|slices|roadmap|任务|步骤|задачи|шаги
      - aufgaben|schritte|tâches|étapes|tareas|pasos|tarefas|タスク
    match: tasks
    miss: task list view

  goal:
    whole:
      - requirements?|(?:core |key |new )?(?:features|capabilities)|(?:in[- ])?scope
      - 'user stor(?:y|ies)|must[- ]haves?|(?:should|could|nice)[- ](?:to[- ])?haves?|deliverables?|what(?: changes)?'
      - 'describe the (?:solution|feature)(?: you(?:''d| would) like)?|proposal|proposed changes?|changes'
      - edge cases|feature request|(?:功能)?需求|(?:核心|主要)?功能(?:列表)?|機能(?:要件)?|要件|требования|функции
      - (?:funktionale )?anforderungen|funktionen|exigences|fonctionnalités|requisitos|funcionalidades
    match: requirements
    miss: required

  background:
    whole:
      - (?:additional )?(?:context|information|info)|background|notes?|logs?|anything else
      - hintergrund|kontext|hinweise|anmerkungen|context[eo]|notas|背景|备注|контекст
    match: additional context
    miss: context menu

  open:
    whole:
      - description|summary|overview|details|introduction|(?:describe the )?issue|tl;dr|input|comment|vision
      - beschreibung|zusammenfassung|überblick|descripción|descrição|описание|描述|概述|概要
    match: description
    miss: descriptor

# These name the section of goals too: what the work is for.
aims:
  whole:
    - goals?|objectives?|purpose|目标|目的|цел[ьи]|ziele?|objetivos?|objectifs?
  match: goals
  miss: requirements

# The name of a column whose cells are work.
work_columns:
  whole:
    - feature|requirement|task|(?:user )?story|capability|funktion|anforderung|aufgabe|fonctionnalité|exigence|tâche
    - funcionalidade?|requisito|tarea|функция|требование|задача|功能|需求|任务|機能|要件
  match: feature
  miss: price

# The name of a column that says whether a row stands, and the cells that say that it does not.
status_columns:
  whole:
    - status|state|decision|priority|moscow|scope|entscheidung|priorität|statut|état|estado|статус|状态|状態|优先级|ステータス
  match: status
  miss: result

rejected:
  whole:
    - rejected|declined|dropped|cancell?ed|withdrawn|removed|obsolete|superseded|deferred|postponed|descoped
    - won'?t|will not|out of scope|not planned|abgelehnt|verworfen|gestrichen|entfällt|zurückgestellt
    - rejetée?|abandonnée?|annulée?|rechazad[oa]|rejeitad[oa]|descartad[oa]|cancelad[oa]|отклонен\w*|отменен\w*
    - 已?(?:拒绝|取消|废弃|否决|驳回)|不做|却下
  match: rejected
  miss: approved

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
