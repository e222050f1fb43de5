# The stage before `rulse`: the authors' pairs among those that `synlse-model imitate` wrote.
extends: rulse
data:
  extra_files: [imitation.tsv]
  max_tokens: 64
augment:
  rare_words: 0.2
model:
  dropout: 0
training:
  epochs: 3
  learning_rate: 0.003
  label_smoothing: 0
  accumulate: 3
  warmup_steps: 40
  validate_every: 400
  average: 1
  patience: null
