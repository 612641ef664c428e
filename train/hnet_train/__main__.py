"""Lets torchrun start the command: `torchrun -m hnet_train fit ...`."""

from hnet_train.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
