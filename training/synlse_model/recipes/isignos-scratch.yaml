# The same model as `isignos`, without synthetic pre-training.
extends: isignos
model:
  kind: compact
  checkpoint: null
  feed_forward: 768
training:
  epochs: 20
  learning_rate: 0.002
  patience: 8
