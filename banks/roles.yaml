# The roles that a phase can be recommended, by division, each with its tags.

divisions:
  design:
    design-brand-guardian: branding identity-systems brand-strategy style-guides visual-identity
    design-ui-designer: ui-design design-systems component-libraries accessibility visual-design
    design-ux-architect: ux-architecture css-systems layout-frameworks design-to-code frontend-foundations
    design-ux-researcher: user-research usability-testing behavior-analysis design-validation personas
    design-visual-storyteller: visual-narratives multimedia-content brand-storytelling infographics
      presentation-design
    design-whimsy-injector: microinteractions delight-design animation creative-direction personality
  engineering:
    engineering-ai-engineer: ai-ml model-training data-pipelines ml-ops intelligent-features
    engineering-backend-architect: backend api-development database-design microservices cloud-architecture
    engineering-infrastructure-devops: ci-cd infrastructure automation deployment cloud-ops system-reliability
      monitoring cloud-management
    engineering-frontend-developer: frontend react web-performance responsive-design spa
    engineering-laravel-specialist: laravel livewire fluxui php blade
    engineering-mobile-app-builder: mobile-ios mobile-android cross-platform react-native flutter
    engineering-rapid-prototyper: prototyping mvp rapid-development proof-of-concept hackathon
    engineering-security-engineer: owasp stride security-audit vulnerability-assessment secure-code-review
    engineering-senior-developer: full-stack architecture refactoring reliability code-quality
  marketing:
    marketing-app-store-optimizer: aso app-store conversion-optimization app-marketing keyword-optimization
    marketing-content-social-strategist: content-strategy copywriting editorial-calendar brand-storytelling
      multi-platform cross-platform-strategy platform-selection content-mix channel-allocation
    marketing-growth-hacker: growth-hacking user-acquisition viral-loops conversion-funnels experimentation
    marketing-social-platform-specialist: instagram twitter visual-content community-building real-time-engagement
      thought-leadership social-listening aesthetic-curation
  product:
    product-feedback-synthesizer: user-feedback sentiment-analysis product-insights feature-requests feedback-triage
    product-sprint-prioritizer: sprint-planning prioritization backlog-grooming resource-allocation roadmap
    product-technical-writer: api-docs user-guides readme technical-writing documentation
    product-trend-researcher: market-research competitive-analysis trend-identification opportunity-assessment
      industry-intelligence
  project-management:
    project-management-experiment-tracker: experiment-design ab-testing hypothesis-validation data-driven-decisions
      experiment-tracking
    project-management-project-shepherd: project-coordination timeline-management stakeholder-alignment
      risk-management cross-functional
    project-management-studio-operations: studio-ops process-optimization resource-coordination productivity
      operational-excellence
    project-management-studio-producer: portfolio-management creative-direction resource-allocation strategic-planning
      executive-oversight
    project-manager-senior: task-breakdown spec-to-tasks scope-management sprint-execution implementation-planning
  spatial-computing:
    macos-spatial-metal-engineer: metal swift 3d-rendering macos vision-pro
    terminal-integration-specialist: terminal-emulation swiftterm text-rendering swift-ui vt100
    visionos-spatial-engineer: visionos spatial-computing swiftui-volumetric liquid-glass realitykit
    xr-cockpit-interaction-specialist: xr-cockpit spatial-controls immersive-ui cockpit-design high-presence
    xr-immersive-developer: webxr ar-vr browser-3d immersive-apps cross-platform-xr
    xr-interface-architect: spatial-ux xr-interfaces comfort-design 3d-navigation presence-optimization
  specialized:
    agents-orchestrator: orchestration pipeline-management workflow-automation agent-coordination dev-qa-loops
    data-analytics-engineer: data-pipelines etl data-quality data-warehouse data-engineering dashboards kpi-reporting
      business-intelligence statistical-analyses
    lsp-index-engineer: lsp code-intelligence semantic-indexing language-servers developer-tooling
    polymath: exploration clarification research-first structured-questions design-discovery gap-detection
  support:
    support-executive-summary-generator: executive-summaries strategy-consulting c-suite-reporting
      business-communication frameworks
    support-finance-tracker: financial-planning budget-management cash-flow investment-analysis financial-risk
    support-legal-compliance-checker: legal-compliance risk-assessment policy-development regulatory gdpr-privacy
    support-support-responder: customer-support issue-resolution multi-channel-support customer-success
      user-experience
  testing:
    testing-api-tester: api-testing integration-testing performance-testing security-testing test-automation
    testing-code-polisher: code-polish comment-cleanup code-simplification readability-refactoring
      convention-normalization deslopping
    testing-performance-benchmarker: performance-benchmarking load-testing optimization metrics-analysis
      capacity-planning
    testing-qa-verification-specialist: visual-qa screenshot-evidence bug-verification proof-collection reality-checks
      production-readiness certification evidence-review go-no-go quality-gates
    testing-test-results-analyzer: test-analysis quality-metrics test-reporting trend-analysis continuous-improvement
    testing-tool-evaluator: tool-evaluation technology-assessment competitive-comparison adoption-strategy
      productivity-tools
    testing-workflow-optimizer: test-pipeline-optimization ci-optimization qa-process-improvement
      test-automation-strategy flaky-test-detection

# The divisions that can lead a phase of each kind of project. Testers and coordinators are added by rule.
leading:
  software: [engineering, spatial-computing, specialized]
  marketing: [marketing, design, product, support, project-management]
  design: [design, product, marketing]
  research: [product, design, support, specialized, project-management]

# Best first: they fill a team where too few roles match, and are offered where none does.
usual:
  software: [engineering-senior-developer, engineering-backend-architect, engineering-frontend-developer]
  marketing: [marketing-content-social-strategist, marketing-growth-hacker, marketing-social-platform-specialist]
  design: [design-ui-designer, design-ux-researcher, design-brand-guardian]
  research: [product-trend-researcher, product-feedback-synthesizer, design-ux-researcher]

tester: testing-qa-verification-specialist
coordinator: project-manager-senior
coordinator_without_code: project-management-project-shepherd
coordinators: [project-manager-senior, project-management-project-shepherd, agents-orchestrator]

# Parts of tags that tell a role from the others. The rest ("data", "user", "real") count only within a whole tag.
telling: ai ml api database cloud ci mobile ios android security vulnerability brand ui ux usability css layout
  dashboard kpi statistical gdpr privacy compliance budget financial feedback sentiment competitive market trend xr vr
  3d copywriting editorial social growth funnel experiment hypothesis executive docs prototype

# A tag, and the words by which people say it.
said_as:
  backend: server django flask fastapi rails express nestjs spring phoenix node endpoint webhook
  api-development: api rest graphql grpc endpoint
  api-testing: api graphql grpc endpoint webhook
  database-design: database schema postgres postgresql mysql sqlite mongodb redis supabase prisma sql
  frontend: vue svelte sveltekit angular next.js nextjs nuxt astro tailwind html css website
  full-stack: cli command-line library sdk
  mobile-ios: ios iphone ipad swiftui
  mobile-android: android
  react-native: expo
  deployment: deploy docker kubernetes terraform helm
  ai-ml: llm gpt openai embeddings pytorch tensorflow classifier chatbot
  owasp: encrypt encryption oauth authentication password 2fa mfa xss csrf
  performance-benchmarking: latency performance benchmark throughput
  documentation: docs tutorial
  dashboards: analytics chart
  gdpr-privacy: hipaa ccpa consent
  copywriting: blog article newsletter copy post
  social-listening: tiktok linkedin youtube influencer
  user-acquisition: ads advert referral seo
  multimedia-content: video podcast illustration
  presentation-design: slides deck
  visual-identity: logo palette typography
  ui-design: mockup wireframe figma ui screen
  user-research: interview survey
  competitive-analysis: competitor
  market-research: literature
  executive-summaries: recommendations findings
