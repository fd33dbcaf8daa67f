# Terraform and OpenTofu. README.md explains the keys.

suffixes: [.tf]
manifests: ['*.tf']
toolchain: [terraform, tofu, terraform-docs]
task_words: [tf, terraform, tofu]

tools:
  test: [terraform test, tofu test]
  lint: [tflint]
  format: [terraform fmt, tofu fmt]
  typecheck: [terraform validate, tofu validate]
  generate: [terraform-docs]
  publish: [terraform apply, terraform destroy, tofu apply, tofu destroy]
  other: [terraform init, terraform plan, tofu init, tofu plan, tflint --init]

test_files: ['*.tftest.hcl']
test_programs: [terraform, tofu]
