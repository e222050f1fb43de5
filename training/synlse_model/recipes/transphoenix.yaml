# The shipped checkpoint, fine-tuned on tranSPHOENIX.
extends: finetune
data:
  config: transphoenix
training:
  learning_rate: 0.002
  select: loss
