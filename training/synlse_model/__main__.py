from synlse_model.cli import main

main()
