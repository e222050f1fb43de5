# The same model as `isignos`, without synthetic pre-training.
extends: isignos
model:
  kind: compact
  checkpoint: null
training:
  epochs: 30
  learning_rate: 0.002
  patience: 8
