# The paper's STMC Transformer (section 5.2). For 1, 4 or 6 layers, set model.encoder_layers and model.decoder_layers.
data:
  config: transphoenix
model:
  kind: stmc
  width: 512
  heads: 8
  feed_forward: 2048
  encoder_layers: 2
  decoder_layers: 2
  dropout: 0.1
  length_penalty: 1
training:
  epochs: 60
  batch_size: 2048
  schedule: noam
  learning_rate: 1
  warmup_steps: 3000
  beta2: 0.998
  weight_decay: 0
  max_grad_norm: 0
  select: bleu
  validate_every: 100
  patience: 4
  average: 5
