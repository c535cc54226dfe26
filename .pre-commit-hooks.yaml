# Whether a pod fits depends on other manifests too, so the hooks don't take the names of changed files. They check
# the paths in `args`, or the whole repository by default.
#
# The hooks always run, because deleting a file can leave a pod Pending and pre-commit doesn't count a deletion as a
# change. `files` applies only if a repository sets `always_run: false`.
- id: kschedlint
  name: kschedlint
  description: Predicts which Kubernetes pods would stay Pending or be rejected. Builds kschedlint from source.
  entry: kschedlint check
  language: rust
  pass_filenames: false
  always_run: true
  files: '(?i)\.(ya?ml|json|tpl|tgz)$|(^|/)(Kustomization|Chart\.lock)$'
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: kschedlint-system
  name: kschedlint
  description: Predicts which Kubernetes pods would stay Pending or be rejected. Uses the kschedlint on PATH.
  entry: kschedlint check
  language: system
  pass_filenames: false
  always_run: true
  files: '(?i)\.(ya?ml|json|tpl|tgz)$|(^|/)(Kustomization|Chart\.lock)$'
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: kschedlint-wheel
  name: kschedlint
  description: Predicts which Kubernetes pods would stay Pending or be rejected. Installs kschedlint from PyPI.
  entry: kschedlint check
  language: python
  pass_filenames: false
  always_run: true
  files: '(?i)\.(ya?ml|json|tpl|tgz)$|(^|/)(Kustomization|Chart\.lock)$'
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
