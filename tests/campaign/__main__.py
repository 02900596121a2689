import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])  # So that this folder is a package.
    from campaign.command import main

    sys.exit(main())
