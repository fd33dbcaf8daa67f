"""Detects Terraform and OpenTofu modules. No command that it offers reads state or changes infrastructure."""

from collections.abc import Iterator

from groundrules.evidence.place import Finding, Place
from groundrules.model.evidence import Role

MAX_TESTS = 30


def detect(place: Place) -> Iterator[Finding]:
    is_tofu = any(up.has(".opentofu-version") for up in place.upwards()) or place.runs("tofu")
    program = "tofu" if is_tofu else "terraform"
    citation = place.cite(place.first("versions.tf", "main.tf", *place.named(r".*\.tf")))
    yield place.offer(Role.INSTALL, f"{program} init -backend=false", citation)
    yield place.offer(Role.FORMAT, f"{program} fmt -recursive", citation)
    yield place.offer(Role.TYPECHECK, f"{program} validate", citation)
    if place.has(".tflint.hcl"):
        yield place.offer(Role.LINT, "tflint", place.cite(".tflint.hcl"))
    # A test creates real resources unless its providers are mocked.
    tests = [*place.named(r".*\.tftest\.hcl"), *place.below(r"[^/]+\.tftest\.hcl", "tests")]
    if 0 < len(tests) <= MAX_TESTS and all(place.mention(test, "^mock_provider ") for test in tests):
        yield place.offer(Role.TEST, f"{program} test", place.cite(tests[0]))
    if hook := place.mention(".pre-commit-config.yaml", r"\bid\W+terraform_docs$"):
        yield place.offer(Role.GENERATE, "pre-commit run terraform_docs --all-files", hook)
    elif settings := place.mention(".terraform-docs.yml", "^output:"):
        yield place.offer(Role.GENERATE, "terraform-docs .", settings)
    elif block := place.mention("README.md", "<!-- BEGIN_TF_DOCS -->"):
        yield place.offer(Role.GENERATE, "terraform-docs markdown table --output-file README.md .", block)
