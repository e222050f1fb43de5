# The checkpoints that ship with synLSE: run once with each --direction. More minutes give better models.
extends: compact
license: apache-2.0
credit: >-
  The sentences come from Tatoeba's contributors (CC BY 2.0 FR), COWS-L2H of UC Davis (Apache 2.0), Mozilla Common Voice
  (CC0) and synLSE's model-written everyday sentences. The glosses were made by ruLSE's lse grammar.
data:
  config: main
  validation_size: 1000
  max_tokens: 64
augment:
  names: 0.5
  numbers: 0.6
  rare_words: 0.15
  glosses: 0.25
  typing: 0.15
model:
  feed_forward: 768
  dropout: 0
  store_as: float16
training:
  epochs: 12
  minutes: 49.5
  learning_rate: 0.005
  warmup_steps: 80
  decay: 0.85
  label_smoothing: 0
  accumulate: 3
  validate_every: 400
  average: 1
  patience: null
