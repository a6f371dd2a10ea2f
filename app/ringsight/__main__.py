import sys

from ringsight.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
