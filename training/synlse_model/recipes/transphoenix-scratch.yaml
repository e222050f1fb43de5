# A small Marian from scratch, which does better on tranSPHOENIX than the fine-tuned shipped checkpoint.
extends: compact
data:
  config: transphoenix
  validation_size: 50
augment:
  names: 0
  numbers: 0
model:
  vocabulary: 1600
  width: 128
  feed_forward: 512
  encoder_layers: 2
  length_penalty: 1
training:
  epochs: 30
  learning_rate: 0.006
  batch_size: 2048
  accumulate: 1
  warmup_steps: 50
  token_dropout: 0.2
  weight_decay: 0.1
  validate_every: 240
  patience: null
