# Helm charts. README.md explains the keys.

suffixes: [] # its YAML cannot be told from any other by name
manifests: [Chart.yaml]
toolchain: [helm, helm-docs]
task_words: [helm, chart, charts]

tools:
  build: [helm template, helm package]
  test: [helm unittest]
  lint: [helm lint, ct lint]
  side_check: [ah lint]
  generate: [helm-docs]
  publish: [helm push, helm install, helm upgrade, cr upload]
  other: [helm dependency, helm repo, ct install]
