"""`python -m kenmodel`"""

from kenmodel.cli import main

if __name__ == "__main__":
    main()
