# The headings, labels and table columns by which `start` reads a PRD.
# The form of a table is described in groundrules/flows/start/tables.py.

# What the text under a heading is about. The first rule that matches wins. A word between ^ and $ says nothing inside
# a longer heading. What stands under `ignored` goes to the appendix.
topics:
  frame: '(?<![\w-])(?:{})(?![\w-])'
  rules:
    goals_and_non_goals: {pattern: '^goals\W+(?:and )?non-?goals', match: goals and non-goals, no_match: non-goals}
    excluded:
      pattern:
        - 'non[- ]?goals?|out[- ]of[- ]scope|not in (?:scope|mvp|v1|this \w+)'
        - 'not (?:included|doing|planned|building|mvp)|won''?t[- ](?:have|do|build)|will not (?:have|do|build)'
        - 'exclusions|excluded|deferred|^rejected(?: (?:ideas|features|requirements))?$|what (?:\S+ ){1,2}(?:is|are) not|非目标|不做|不在范围内|対象外|범위 외|제외|вне рамок'
        - 'не входит|nicht-ziele|fuera de alcance|hors périmètre'
      match: out of scope
      no_match: scope
    later:
      pattern: 'future|post[- ](?:mvp|launch|beta|v1)|(?:^|\()later$|beyond (?:the )?(?:mvp|v1)|backlog|stretch|未来|향후'
      match: future work
      no_match: pay later
    risks:
      pattern: 'risks?$|^risks? (?:and|&|assessment|analysis|mitigation|register|/)|^challenges|风险|риски|riesgos'
      match: risks and mitigations
      no_match: risk scoring
    ignored:
      pattern:
        - 'appendi(?:x|ces)|glossary|references|contents|(?:success|key|product|business) (?:metrics|criteria)'
        - 'kpis?|^metrics|questions|go[- ]to[- ]market'
        - '^(?:marketing|launch|rollout|release) (?:plan|strategy|phases|criteria)'
        - '^(?:business|revenue|pricing) model|^moneti[sz]ation|^stakeholders|^team$|(?:revision|document) history'
        - '^change ?log|data models?|schema|^api (?:endpoints|spec\w*|design)|(?:file|project|folder) structure'
        - 'dependency chain|^test(?:ing)?(?: strategy| plan| requirements)?$|^assumptions$|^conclusion|^next steps'
        - '^acceptance criteria|^definition of done|journeys?|user flows?|^competit\w+'
        - '^market (?:analysis|research)|^status$|^authors?$|^version$|^owner$|^date$|^last updated$|^related$'
        - '^resources?(?: requirements)?$'
      match: success metrics
      no_match: success stories
    constraints:
      pattern:
        - 'constraints?|non[- ]?functional|nfrs?|^limitations|^business rules|^budget$'
        - '^(?:performance|security|privacy|scalability|reliability|availability|accessibility|usability|compliance|quality|compatibility|maintainability|technical|system|platform|browser|infrastructure|legal|hardware)$'
        - '(?:performance|security|privacy|scalability|reliability|availability|accessibility|usability|compliance|quality|compatibility|maintainability|technical|system|platform|browser|infrastructure|legal|hardware|ux|user experience|design) (?:requirements|goals|targets|considerations)'
        - '非功能\w*|约束|비기능|ограничения|нефункциональн\w+|no funcionales|não funcionais|nicht-?funktional\w*'
      match: non-functional requirements
      no_match: functional requirements
    name:
      pattern: '^(?:(?:product|project|app|working|code) ?)?(?:name|title)$|^(?:product|project)$'
      match: project name
      no_match: name search
    stack:
      pattern:
        - 'stack|^tech(?:nolog(?:y|ies))?(?: used| choices| notes)?$|^built with'
        - '^how (?:we|i)(?:''ll| will)? build it$|技术栈|기술 스택|стек'
      match: tech stack
      no_match: tech support
    decisions: {pattern: 'decisions?(?: log)?$', match: key decisions, no_match: decision support}
    deployment:
      pattern: '^(?:deploy(?:ment)?|hosting|distribution)(?: target| strategy| (?:and|&) \w+)?$'
      match: hosting
      no_match: hosting a party
    architecture:
      pattern: 'architecture|^technical (?:design|approach|overview|spec\w*|implementation)|架构|архитектура'
      match: technical design
      no_match: design
    stories:
      pattern: 'user stor(?:y|ies)|^stories$|use cases|用户故事|historias de usuario'
      match: user stories
      no_match: top stories
    roadmap:
      pattern: 'roadmap|milestones|phases|phasing|(?:implementation|development|delivery|build) plan|里程碑|этапы'
      match: implementation plan
      no_match: meal plan
    timeline:
      pattern: 'timeline|^deadline$|^schedule$|^(?:target|launch|due|release) date$|^сроки$'
      match: launch date
      no_match: date picker
    users:
      pattern:
        - 'personas?|audiences?|(?:target|primary|intended) (?:users?|customers?|market)'
        - '^users?(?: (?:and|&) \w+)?$|^who (?:is )?(?:it|this)(?:''s| is)? for|^customers$|^user (?:roles|types)$'
        - '目标用户|пользователи|аудитория|zielgruppe|usuarios'
      match: target users
      no_match: managing users
    differentiators:
      pattern: 'differentiat\w+|unique selling|^usps?$|what makes .{1,30} different'
      match: what makes it different
      no_match: different views
    value:
      pattern: 'value prop\w*|^(?:core |key )?(?:value|benefits?)$'
      match: value proposition
      no_match: default value
    problem:
      pattern: 'problems?|pain points?|^motivation$|^why(?: now)?$|问题|痛点|проблем\w|problema'
      match: pain points
      no_match: points
    assets:
      pattern: '^existing (?:assets|work|code|materials?)|^assets$'
      match: existing assets
      no_match: fixed assets
    platforms:
      pattern: '^(?:(?:target|marketing|social) )?(?:channels|platforms)$'
      match: marketing channels
      no_match: chat channels
    devices: {pattern: '^(?:(?:target|supported) )?devices$', match: supported devices, no_match: paired devices}
    deliverables: {pattern: 'deliverables?', match: deliverables, no_match: delivery}
    goals:
      pattern: 'goals?|objectives?|^business requirements|^目标$|^цел[ьи]$|ziele|objetivos'
      match: objectives
      no_match: objects
    features:
      pattern:
        - 'features?|requirements?|functionalit(?:y|ies)|capabilities|scope'
        - '(?:must|should|could|nice)[- ](?:to[- ])?haves?|^epics$|^functional spec\w*|\w*功能\w*|\w*需求|\w*機能\w*|요구사항'
        - '기능|требования|функци\w+|возможности|funktionen|anforderungen|requisitos|funcionalidades|fonctionnalités'
        - 'exigences'
      match: must-haves
      no_match: featured books
    overview:
      pattern:
        - 'overview|summary|introduction|description|vision|purpose|background|^about|^context$|^tl;dr$|solution'
        - 'pitch|concept|^one[- ]liner|^what (?:is|we)|\w*概述|\w*简介|\w*概要|개요|обзор|описание|überblick|resumen'
        - 'visão geral'
      match: executive summary
      no_match: summer sale

# Whole labels inside a feature, a phase or a persona.
labels:
  frame: '(?i)\A(?:{})\Z'
  rules:
    summary:
      pattern: 'what(?: it (?:does|is))?|description|summary|overview|(?:user )?story|purpose|goal|objective'
      match: What it does
      no_match: What if
    criteria:
      pattern: '.{0,12}criteria|acceptance(?: \w+)?|done when|definition of done|ac|exit|scenarios?|verification'
      match: Acceptance criteria
      no_match: Criteria editor
    details:
      pattern:
        - 'how(?: it works.{0,20})?|details|behaviou?r|(?:\w+ )?requirements|functionality|specifications?'
        - 'user stories'
      match: How it works
      no_match: How-to videos
    remark:
      pattern:
        - 'why(?: .{0,25})?|priority|status|rationale|effort|estimate|owner|dependencies|depends on|notes?'
        - 'complexity|(?:user |business )?(?:value|benefits?)|importance|duration|timeline|examples?|story points'
        - 'id|risks?'
      match: Priority
      no_match: Priority inbox
    generic:
      pattern:
        - '(?:(?:core|key|main|primary|secondary|advanced|additional|basic|essential|other|functional|product|mvp|user|high|medium|low|priority|must|should|could|nice|to|haves?|p\d|in|scope|features?|requirements?|functionality|capabilities|stories|deliverables?|tasks|included|optional|detailed|list|and|v1|\([^()]{0,40}\))(?:\W++|$))++'
      match: Core features
      no_match: Core banking
    not_wanted:
      pattern: '(?:w|won[''’]?t(?:[- ]have)?|will not(?: have)?|out(?: of scope)?|future|deferred|later)(?: ?\(.*)?'
      match: "Won't have"
      no_match: Must have
    rejected:
      pattern:
        - '\W{0,3}(?:status: )?(?:rejected|dropped|cancell?ed|removed|withdrawn|obsolete|deprecated|superseded|declined|de-?scoped|cut|won[''’]?t (?:do|fix)|已?(?:拒绝|拒絕|取消|废弃|廢棄|否决)|却下|廃止|폐기|취소|отклонен\w*|отменен\w*|abgelehnt|verworfen|gestrichen|rechazad[oa]|descartad[oa]|rejeitad[oa]|cancelad[oa]|rejetée?|annulée?)(?: ?[-–—:,.(].*| (?:in|on|by) (?:v?\d|(?-i:[A-Z])).*)?'
      match: Rejected (too costly)
      no_match: Rejected orders
    trait:
      pattern:
        - 'needs?|goals?|behaviou?rs?|pain points?|age|demographics|context|motivations?|constraint|frustrations?'
      match: Pain points
      no_match: Painters
    never_a_feature:
      pattern:
        - '(?:user |target )?personas?|target (?:users|audience)|risks|success (?:metrics|criteria)|open questions'
        - 'business (?:goals|requirements)|tech(?:nology|nical)? stack|data models?|api endpoints|assumptions'
      match: Success metrics
      no_match: Risk scoring

# What a table's column holds, by a part of its header.
columns:
  frame: '(?i){}'
  rules:
    priority: {pattern: 'priority|moscow|scope|status|release|phase|milestone|^state$|^decision$|状态|狀態|상태|статус|estado|statut', match: MoSCoW, no_match: Owner}
    text: {pattern: 'requirement|description|story|details|what|behaviou?r|summary', match: User story, no_match: ID}
    name: {pattern: 'feature|name|title|capability', match: Feature, no_match: Notes}
    title: {pattern: '^(?:\w+ )?(?:name|title|theme)$|^(?:milestone|phase)$', match: Phase name, no_match: Release date}
    area: {pattern: 'area|category|module|epic|domain|component', match: Module, no_match: Status}
    phase: {pattern: 'phase|milestone|release', match: Milestone, no_match: Priority}
    work: {pattern: 'deliver|scope|feature|content|task|description|what|includes', match: Deliverables, no_match: Date}
    goal: {pattern: 'goal|objective|outcome|focus', match: Objective, no_match: Weeks}
    chosen: {pattern: 'cho[is]|decision|outcome|selected', match: Choice, no_match: Options}
