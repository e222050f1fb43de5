# The shipped checkpoint, fine-tuned on tranSPHOENIX.
extends: finetune
data:
  config: transphoenix
